<script setup lang="ts">
import { useTemplateRef } from 'vue';
import CodeText from './CodeText.vue';
import type { PageState } from './link.js';
import RunStatus from './RunStatus.vue';
import StopSlider from './StopSlider.vue';
import StudyResults from './StudyResults.vue';
import { STUDIES } from './studies.js';
import { useCharts } from './use-charts.js';
import { useStudy } from './use-study.js';
import type { Versions } from './use-versions.js';
import YamlEditor from './YamlEditor.vue';

const { page, versions } = defineProps<{ page: PageState; versions: Versions }>();
const study = useStudy(page, versions);
const { state } = study.runner;
const charts = useCharts(() => state.output?.json, useTemplateRef('output'));
</script>

<template>
  <div class="panel">
    <div class="controls">
      <div class="field">
        <label for="study">Study</label>
        <select id="study" :value="page.study" @change="study.open($event.target.value)">
          <option v-for="name in STUDIES.keys()" :key="name">{{ name }}</option>
        </select>
      </div>
      <fieldset :disabled="study.locked" aria-label="Settings">
        <div v-for="menu in study.menus" :key="menu.stage" class="field" :class="{ invalid: study.errorAt(menu.path) }">
          <label :for="`rule-${menu.stage}`">{{ menu.label }}</label>
          <select :id="`rule-${menu.stage}`" :value="menu.current" @change="study.chooseRule(menu, $event.target.value)">
            <option v-if="!state.catalogue?.rules.some(({ name }) => name === menu.current)" disabled>{{ menu.current }}</option>
            <option v-for="rule in state.catalogue?.rules" :key="rule.name" :value="rule.name" :title="rule.description">
              {{ rule.name }}
            </option>
          </select>
          <p v-if="study.errorAt(menu.path)" class="reason"><CodeText :text="study.errorAt(menu.path)" /></p>
        </div>
        <StopSlider
          v-for="slider in study.sliders"
          :key="slider.path.join('.')"
          :label="slider.label"
          :stops="slider.stops"
          :value="slider.value"
          :error="study.errorAt(slider.path)"
          @slide="study.slide(slider, $event)"
        />
      </fieldset>
      <p v-if="study.swapNote" class="muted swap-note" role="status">{{ study.swapNote }}</p>
    </div>
    <div ref="output" class="output">
      <RunStatus :runner="study.runner" :text="page.text" :caveat="study.badValue?.text"><CodeText :text="study.error" /></RunStatus>
      <StudyResults v-if="state.output" :view="state.output" :charts="charts" :class="state.status" />
    </div>
    <div class="source">
      <div class="row spread">
        <label for="experiment">Experiment (YAML)</label>
        <div class="row">
          <button type="button" :aria-disabled="!versions.canUndo" @click="versions.undo">Undo</button>
          <button type="button" :aria-disabled="!versions.canRedo" @click="versions.redo">Redo</button>
          <button type="button" :disabled="!study.edited" @click="study.reset">Reset</button>
        </div>
      </div>
      <YamlEditor
        :model-value="page.text"
        :error="study.error || study.badValue?.text || ''"
        :line="state.failure?.line ?? study.badValue?.line"
        @update:model-value="study.type"
      />
      <p v-if="study.overridden" class="muted overridden">{{ study.overridden }}</p>
      <div class="row">
        <span class="muted">Download</span>
        <button type="button" @click="study.download('yaml')">YAML</button>
        <button type="button" :disabled="state.status !== 'done'" @click="study.download('json')">Results JSON</button>
        <button type="button" :disabled="state.status !== 'done'" @click="study.download('report')">HTML report</button>
      </div>
      <p v-if="study.reportError" class="error" role="alert">{{ study.reportError }}</p>
      <p class="muted">
        <code>reasonlab run {{ page.study }}.yaml</code> gives the same numbers.
      </p>
    </div>
  </div>
</template>
