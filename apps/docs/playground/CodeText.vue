<script setup lang="ts">
// A message from the packages, in which backticks enclose code.
defineProps<{ text: string }>();
</script>

<template>
  <template v-for="(piece, index) in text.split(/`([^`]+)`/)" :key="index">
    <code v-if="index % 2">{{ piece }}</code>
    <template v-else>{{ piece }}</template>
  </template>
</template>
