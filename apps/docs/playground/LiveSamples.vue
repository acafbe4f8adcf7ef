<script setup lang="ts">
import type { Samples } from './live-protocol.js';
import MarkedSteps from './MarkedSteps.vue';

defineProps<{ samples: Samples }>();
defineEmits<{ other: [] }>();
const signed = (value: number): string => `${value > 0 ? '+' : ''}${value.toFixed(2)}`;
</script>

<template>
  <section class="answers">
    <div class="row spread">
      <h2>Before and after</h2>
      <button type="button" @click="$emit('other')">Other problems</button>
    </div>
    <p class="muted">
      Test problems, which training never draws. Each reply starts with ✓ if its answer is right, and ✗ if not. A red
      step does not follow from those before it.
    </p>
    <div v-for="({ question, prompt, gold, before, after }, index) in samples.answers" :key="index" class="answered">
      <p v-if="index === 0 && question !== prompt">{{ question }}</p>
      <p class="muted">Prompt <code>{{ prompt }}</code> · right answer <code>{{ gold }}</code></p>
      <dl>
        <dt>Before</dt>
        <dd><MarkedSteps :reply="before" /></dd>
        <dt>Round {{ samples.round }}</dt>
        <dd><MarkedSteps :reply="after" /></dd>
      </dl>
    </div>
  </section>
  <section class="group">
    <h2>One group from round {{ samples.round }}</h2>
    <template v-if="samples.group">
      <p class="muted">
        A group is the attempts at one problem. The rule turns their rewards into advantages. The update makes an
        attempt likelier if its advantage is positive, and less likely if it is negative.
      </p>
      <p class="muted">Prompt <code>{{ samples.group.prompt }}</code> · right answer <code>{{ samples.group.gold }}</code></p>
      <table>
        <thead>
          <tr>
            <th scope="col">attempt</th>
            <th scope="col" class="numeric">reward</th>
            <th scope="col" class="numeric">advantage</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(attempt, index) in samples.group.attempts" :key="index">
            <td><MarkedSteps :reply="attempt" /></td>
            <td class="numeric">{{ attempt.reward.toFixed(2) }}</td>
            <td class="numeric" :class="{ right: attempt.advantage > 0, wrong: attempt.advantage < 0 }">{{ signed(attempt.advantage) }}</td>
          </tr>
        </tbody>
      </table>
    </template>
    <p v-else class="muted">The rule kept no group in this round, so nothing was learnt.</p>
  </section>
</template>
