import { onBeforeUnmount, onMounted, type Ref, reactive, ref, watch } from 'vue';
import { lasting } from './lasting.js';
import { describedBy, type PageState, readHash, writeHash } from './link.js';
import { STUDIES } from './studies.js';
import { useVersions, type Versions } from './use-versions.js';

/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_DELAY_MS = 150;
export const COPIED = 'Link copied.';
const TOO_LONG = 'This YAML is too long for a link. Download it to keep or share it.';
const REPLACED = 'This link has replaced the YAML that you edited. Undo brings that back.';

export interface Page {
  readonly page: PageState;
  /** False on the server and until the address has been read. */
  readonly loaded: Ref<boolean>;
  readonly versions: Versions;
  readonly notice: Ref<string>;
  copyLink(): Promise<void>;
}

const usePageState = lasting(() => {
  const page = reactive(readHash('').state);
  return { page, versions: useVersions(page) };
});

/** The hash that was last read or written. Coming back to it changes nothing, since the state may be newer. */
let known = '';

/** The playground's state, kept in step with the address. A link changes only what it describes. */
export function usePage(): Page {
  const { page, versions } = usePageState();
  const loaded = ref(false);
  const notice = ref('');
  let timer: ReturnType<typeof setTimeout> | undefined;
  let path = '';
  let lastRead = '';

  function read(): void {
    if (location.pathname !== path) return;
    const found = readHash(location.hash);
    const described = describedBy(location.hash, found.state);
    if (location.hash === known || !described.view) {
      versions.change(page);
      write();
      return;
    }
    clearTimeout(timer);
    known = location.hash;
    const linked = { ...page, ...described };
    const replaces = linked.text !== page.text && page.text !== STUDIES.get(page.study);
    versions.change(linked);
    Object.assign(page, linked);
    lastRead = JSON.stringify(page);
    notice.value = found.notice || (replaces ? REPLACED : '');
  }

  function write(): boolean {
    clearTimeout(timer);
    const { hash, complete } = writeHash(page);
    if (location.pathname === path) {
      history.replaceState(history.state, '', hash);
      known = location.hash;
    }
    notice.value = complete ? '' : TOO_LONG;
    return complete;
  }

  watch(page, () => {
    if (JSON.stringify(page) === lastRead) return;
    lastRead = '';
    clearTimeout(timer);
    // A link that has been opened meanwhile is about to be read, and must not be written over.
    timer = setTimeout(() => location.hash === known && write(), ADDRESS_DELAY_MS);
  });
  onMounted(() => {
    path = location.pathname;
    read();
    loaded.value = true;
    addEventListener('hashchange', read);
  });
  onBeforeUnmount(() => {
    clearTimeout(timer);
    removeEventListener('hashchange', read);
  });

  async function copyLink(): Promise<void> {
    if (!write()) return;
    try {
      await navigator.clipboard.writeText(location.href);
      notice.value = COPIED;
    } catch {
      notice.value = 'The browser did not allow copying. The address bar holds the link.';
    }
  }

  return { page, versions, loaded, notice, copyLink };
}
