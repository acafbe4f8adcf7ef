<script setup lang="ts">
import CodeText from './CodeText.vue';

defineProps<{ error: string; line?: number }>();
const text = defineModel<string>({ required: true });
</script>

<template>
  <div class="editor">
    <!-- A copy of the text, wrapped alike, gives the editor its height, its line numbers and its error mark. -->
    <div class="lines" aria-hidden="true">
      <div
        v-for="(content, index) in text.split('\n')"
        :key="index"
        :data-line="index + 1"
        :class="{ marked: index + 1 === line }"
      >{{ content }}</div>
    </div>
    <textarea
      id="experiment"
      v-model="text"
      spellcheck="false"
      autocapitalize="off"
      autocomplete="off"
      :aria-invalid="Boolean(error)"
      :aria-describedby="error ? 'experiment-error' : undefined"
    ></textarea>
  </div>
  <p v-if="error" id="experiment-error" class="error" role="alert"><CodeText :text="error" /></p>
</template>
