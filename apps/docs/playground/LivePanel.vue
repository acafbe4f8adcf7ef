<script setup lang="ts">
import './live.css';
import { computed, useTemplateRef, watch } from 'vue';
import CodeText from './CodeText.vue';
import LiveChart from './LiveChart.vue';
import LiveRunRow from './LiveRunRow.vue';
import LiveSamples from './LiveSamples.vue';
import type { PageState } from './link.js';
import { QUANTITIES } from './live-curves.js';
import { LIVE_MENUS, LIVE_SLIDERS, liveExperiment } from './live-settings.js';
import StopSlider from './StopSlider.vue';
import { save } from './save-file.js';
import { useLive } from './use-live.js';

const { page } = defineProps<{ page: PageState }>();
const live = useLive(page);
const experiment = computed(() => liveExperiment(live.shown?.settings ?? page.live.next));
const rounds = computed(() => Math.max(0, ...live.runs.map((run) => run.settings.rounds)) || page.live.next.rounds);

// On a phone the curves are below the controls.
const curves = useTemplateRef('curves');
watch(
  () => (curves.value ? live.runs.length : 0),
  (count, before) => count > before && curves.value?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
);
</script>

<template>
  <p v-if="live.notice" class="notice caution" role="alert">
    {{ live.notice }}
    <button v-if="!live.catalogue" type="button" @click="live.load">Try again</button>
  </p>
  <div v-if="live.catalogue" class="panel live">
    <div class="controls">
      <p class="wide">
        A small transformer trains here, in your browser. In each round it makes 8 attempts at each of 32 problems. A
        reward scores the attempts, and a rule turns the scores into an update of its weights. The updates shrink to
        nothing by the last round.
      </p>
      <div v-for="{ name, label } in LIVE_MENUS" :key="name" class="menu wide">
        <label :for="`live-${name}`">{{ label }}</label>
        <select :id="`live-${name}`" v-model="page.live.next[name]" :aria-describedby="`live-${name}-meaning`">
          <option v-for="part in live.catalogue[name]" :key="part.name">{{ part.name }}</option>
        </select>
        <small :id="`live-${name}-meaning`"><CodeText :text="live.catalogue[name].find((part) => part.name === page.live.next[name])?.description ?? ''" /></small>
      </div>
      <StopSlider
        v-for="{ name, label, stops } in LIVE_SLIDERS"
        :key="name"
        :label="label"
        :stops="stops"
        :value="page.live.next[name]"
        @slide="page.live.next[name] = $event"
      />
      <div class="row wide">
        <button type="button" class="start" :aria-disabled="Boolean(live.obstacle)" @click="live.start">Start</button>
        <small role="status">{{ live.obstacle }}</small>
      </div>
    </div>
    <div class="output">
      <ul v-if="live.shown" aria-label="Runs">
        <LiveRunRow
          v-for="run in live.runs"
          :key="run.look"
          :run="run"
          :shown="run === live.shown"
          @show="live.show(run)"
          @retry="live.retry(run)"
          @remove="live.remove(run)"
        />
      </ul>
      <p v-else class="run muted">Press Start, and the curves are drawn as the network learns.</p>
      <div ref="curves" class="curves">
        <LiveChart v-for="quantity in QUANTITIES" :key="quantity.metric" :runs="live.runs" :quantity="quantity" :rounds="rounds" />
      </div>
      <LiveSamples v-if="live.shown?.samples" :samples="live.shown.samples" @other="live.otherProblems" />
    </div>
    <div class="source">
      <p class="muted">
        {{ live.shown ? 'The selected run' : 'These settings' }} as an experiment file. This command
        {{ live.shown?.stoppedAt ? 'runs all of its rounds' : 'gives the same numbers' }}: <code>reasonlab run live.yaml</code>
      </p>
      <pre>{{ experiment }}</pre>
      <div class="row">
        <button type="button" @click="save('live.yaml', 'application/yaml', experiment)">Download YAML</button>
        <button type="button" :disabled="!live.shown?.outcome" @click="save('results.json', 'application/json', live.shown.outcome.json)">Download JSON</button>
      </div>
    </div>
  </div>
  <p v-else-if="!live.notice" class="muted">Loading</p>
</template>
