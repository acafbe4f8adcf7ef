import { useData } from 'vitepress';
import { type ComputedRef, computed, onMounted, onScopeDispose, type Ref, ref, watchEffect } from 'vue';
import type { Chart } from './protocol.js';
import { useRunner } from './runner.js';

const [LEAST_WIDTH, MOST_WIDTH] = [320, 1100];

/** The charts of some results, in the site's theme and as wide as their column, so that their text keeps its size. */
export function useCharts(
  results: () => string | undefined,
  column: Readonly<Ref<HTMLElement | null>>,
): ComputedRef<readonly Chart[]> {
  const { isDark } = useData();
  const { state, run } = useRunner('charts');
  const width = ref<number>();
  const observer = new ResizeObserver(([{ contentRect }]) => {
    // The column has no width while another view is shown.
    if (contentRect.width > 0)
      width.value = Math.max(LEAST_WIDTH, Math.min(Math.round(contentRect.width), MOST_WIDTH));
  });
  onMounted(() => column.value && observer.observe(column.value));
  onScopeDispose(() => observer.disconnect());
  watchEffect(() => {
    const json = results();
    if (json && width.value) run({ json, width: width.value, theme: isDark.value ? 'dark' : 'light' });
  });
  return computed(() => state.output ?? []);
}
