<script setup lang="ts">
import CodeText from './CodeText.vue';
import type { Chart, StudyView } from './protocol.js';

defineProps<{ view: StudyView; charts: readonly Chart[] }>();
</script>

<template>
  <div class="results">
    <h2>{{ view.heading }}</h2>
    <p class="muted">{{ view.start }}</p>
    <div class="chart">
      <img v-if="charts[0]" :src="charts[0].url" :alt="charts[0].title" :data-chart="charts[0].name" />
    </div>
    <ul class="findings">
      <li v-for="finding in view.findings" :key="finding"><CodeText :text="finding" /></li>
    </ul>
    <p v-for="warning in view.warnings" :key="warning" class="warning"><b>Warning:</b> <CodeText :text="warning" /></p>
    <section class="scrolls" aria-label="Table of results">
      <table>
        <thead>
          <tr>
            <th v-for="(column, at) in view.columns" :key="at" scope="col" :class="{ numeric: column.numeric }">
              {{ column.title }}
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(cells, row) in view.rows" :key="row">
            <td v-for="(cell, at) in cells" :key="at" :class="{ numeric: view.columns[at].numeric }">
              {{ cell.text }} <small v-if="cell.interval">{{ cell.interval }}</small>
            </td>
          </tr>
        </tbody>
      </table>
    </section>
    <p class="muted"><CodeText :text="view.tableNote" /></p>
    <div v-for="{ name, title, url } in charts.slice(1)" :key="name" class="chart">
      <img :src="url" :alt="title" :data-chart="name" loading="lazy" />
    </div>
  </div>
</template>
