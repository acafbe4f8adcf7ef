<script setup lang="ts">
import CodeText from './CodeText.vue';
import type { Runner } from './runner.js';

const { runner, text } = defineProps<{ runner: Runner<'study' | 'tree'>; text: string; caveat?: string }>();

function toggle({ detail: clicks }: MouseEvent): void {
  // The first click of a double click changes what the button does, so the second would undo it.
  if (clicks > 1) return;
  if (runner.state.status === 'running') runner.cancel();
  else runner.run(text);
}
</script>

<template>
  <div class="status row" :data-status="runner.state.status">
    <template v-if="runner.state.status === 'running'">
      <progress
        aria-label="Trials done"
        v-bind="runner.state.progress && { value: runner.state.progress.done, max: runner.state.progress.total }"
      ></progress>
      <span v-if="runner.state.progress">{{ runner.state.progress.done }} of {{ runner.state.progress.total }} trials</span>
      <span v-else>Running</span>
    </template>
    <span v-else-if="runner.state.status === 'cancelled'" role="status">Cancelled.</span>
    <span v-else-if="runner.state.status === 'failed'" class="reason"><slot>{{ runner.state.failure?.reason }}</slot></span>
    <span v-else-if="caveat" class="reason"><CodeText :text="caveat" /></span>
    <span v-else>Up to date. It ran in your browser.</span>
    <!-- One button for both, so that the keyboard's focus stays on it. -->
    <button type="button" @click="toggle">
      {{ runner.state.status === 'running' ? 'Cancel' : 'Run again' }}
    </button>
  </div>
</template>
