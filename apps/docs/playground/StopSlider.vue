<script setup lang="ts">
import { useId } from 'vue';
import CodeText from './CodeText.vue';
import { nearestStop } from './sliders.js';

defineProps<{ label: string; stops: readonly number[]; value: number; shown?: string; error?: string }>();
defineEmits<{ slide: [stop: number] }>();
const id = useId();
</script>

<template>
  <div class="field" :class="{ invalid: error }">
    <div class="caption">
      <label :for="id">{{ label }}</label>
      <b aria-hidden="true">{{ shown ?? value }}</b>
    </div>
    <input
      :id="id"
      type="range"
      min="0"
      :max="stops.length - 1"
      :value="nearestStop(stops, value)"
      :aria-valuetext="shown ?? String(value)"
      :aria-invalid="Boolean(error)"
      :aria-describedby="error && `${id}-error`"
      @input="$emit('slide', stops[$event.target.valueAsNumber])"
    />
    <p v-if="error" :id="`${id}-error`" class="reason"><CodeText :text="error" /></p>
  </div>
</template>
