<script setup lang="ts">
import { computed } from 'vue';
import { drawCurves, type Quantity } from './live-curves.js';
import type { LiveRun } from './live-run.js';

const { runs, quantity, rounds } = defineProps<{ runs: readonly LiveRun[]; quantity: Quantity; rounds: number }>();
const curves = computed(() => drawCurves(runs, quantity, rounds));
</script>

<template>
  <figure class="curve" :data-metric="quantity.metric">
    <figcaption><b>{{ quantity.title }}</b> <small>{{ quantity.meaning }}</small></figcaption>
    <!-- The lines stretch with the page. The labels are HTML, so that they keep their size. -->
    <div class="plot">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img">
        <title>{{ quantity.title }} by round</title>
        <line v-for="{ at } in curves.yTicks" :key="at" x2="100" :y1="at" :y2="at" />
        <polyline v-for="{ run, points } in curves.lines" :key="run.look" :class="`look-${run.look}`" :points="points" />
      </svg>
      <span v-for="{ at, label } in curves.yTicks" :key="at" class="y" :style="{ top: `${at}%` }" aria-hidden="true">{{ label }}</span>
      <span v-for="{ at, label } in curves.xTicks" :key="at" class="x" :style="{ left: `${at}%` }" aria-hidden="true">{{ at === 50 ? `round ${label}` : label }}</span>
    </div>
    <p class="latest row">
      <b v-for="{ run, latest } in curves.lines" :key="run.look" :class="`look-${run.look}`" :title="run.name">{{ latest }}</b>
    </p>
  </figure>
</template>
