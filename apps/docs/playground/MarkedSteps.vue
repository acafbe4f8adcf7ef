<script setup lang="ts">
import type { MarkedReply } from '@reasonlab/core';
import { computed } from 'vue';

const { reply } = defineProps<{ reply: MarkedReply }>();
const words = (text: string): string => text.replace(/[\s,]+/g, ' ').trim();
/** In some tasks the answer is all of the steps, which follow anyway. */
const answer = computed(() => {
  if (reply.answer === null) return 'no answer';
  return words(reply.answer) === words(reply.steps.map(({ text }) => text).join(' ')) ? '' : reply.answer;
});
</script>

<template>
  <div class="marked-steps">
    <b :class="reply.correct ? 'right' : 'wrong'">{{ reply.correct ? '✓' : '✗' }} {{ answer }}</b>
    <template v-for="({ text, right }, index) in reply.steps" :key="index">
      <code v-if="right">{{ text }}</code>
      <mark v-else>✗ {{ text }}</mark>
    </template>
    <span v-if="reply.steps.every(({ text }) => !text)" class="muted">It wrote nothing.</span>
  </div>
</template>
