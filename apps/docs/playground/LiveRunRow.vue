<script setup lang="ts">
import { computed } from 'vue';
import CodeText from './CodeText.vue';
import { percent } from './live-curves.js';
import type { LiveRun } from './live-run.js';

const { run } = defineProps<{ run: LiveRun; shown: boolean }>();
const emit = defineEmits<{ show: []; retry: []; remove: [] }>();

const trains = computed(() => !run.wantsStop && ['loading', 'training', 'paused'].includes(run.status));
const change = (pair: readonly number[]): string => `from ${pair.map(percent).join(' to ')}`;
const progress = computed(() => {
  const { status, rounds, settings, outcome } = run;
  if (outcome) {
    const problems = outcome.testProblems?.toLocaleString('en-US');
    return `${rounds.length - 1} rounds took accuracy ${change(outcome.accuracy)}, on ${problems} test problems. Greedy accuracy, when the network always writes its likeliest token, went ${change(outcome.greedyAccuracy)}.`;
  }
  if (status === 'loading') return 'Loading the network';
  if (status === 'testing') return 'Testing the trained network';
  return `${status === 'paused' ? 'Paused at round' : 'Round'} ${rounds.length - 1} of ${settings.rounds}`;
});

function press({ detail: clicks }: MouseEvent, action: () => void): void {
  // The second click of a double click would land on the button that has taken this one's place.
  if (clicks < 2) action();
}
</script>

<template>
  <li class="run" :class="{ shown }" :data-status="run.status">
    <label>
      <input type="radio" name="shown-run" :checked="shown" @change="emit('show')" />
      <svg viewBox="0 0 28 8" aria-hidden="true"><polyline :class="`look-${run.look}`" points="0,4 28,4" /></svg>
      <b>{{ run.name }}</b>
    </label>
    <p v-if="run.failure" class="reason" role="alert"><CodeText :text="run.failure" /></p>
    <p v-else class="muted">{{ progress }}</p>
    <div class="row">
      <template v-if="trains">
        <button type="button" @click="run.pause(!run.wantsPause)">{{ run.wantsPause ? 'Go on' : 'Pause' }}</button>
        <button type="button" @click="press($event, run.stop)">Stop</button>
      </template>
      <button v-if="run.failure" type="button" @click="press($event, () => emit('retry'))">Try again</button>
      <button type="button" @click="press($event, () => emit('remove'))">Remove</button>
    </div>
    <p v-for="warning in run.outcome?.warnings" :key="warning" class="warning"><CodeText :text="warning" /></p>
  </li>
</template>
