import { fileURLToPath } from 'node:url';
import { defineConfig, type UserConfig } from 'vitepress';
import { checkLinks } from './check-links.js';
import { keyRowIds, renderForSearch } from './key-rows.js';
import { repositoryLinks } from './repository-links.js';
import { sidebar } from './sidebar.js';
import { tableLabels } from './table-labels.js';

const fromApp = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));
const base = `/${process.env.DOCS_BASE ?? ''}/`.replace(/\/+/g, '/');
/** Such as https://github.com/OWNER/reasonlab. */
const repository = process.env.DOCS_REPOSITORY?.replace(/(\.git)?\/?$/, '') || undefined;
/** Their tables need the room that the outline takes. */
const WIDE_PAGES = /^(studies\/|architecture\.md)/;

// By default a hyphen only parts words, and `--budget` would be lost among the pages that say "budget".
// VitePress sends these functions to the browser as text, so they can use nothing from around them.
const miniSearch = {
  options: {
    tokenize: (text: string) => [
      ...(text.match(/--[a-z][\w-]*/g) ?? []),
      ...(text.match(/[\p{L}\p{N}]+/gu) ?? []),
    ],
  },
  searchOptions: {
    tokenize: (text: string) => text.match(/--[a-z][\w-]*|[\p{L}\p{N}]+/gu) ?? [],
    boostDocument: (id: string, term: string) => {
      if (term.startsWith('--')) return id.includes('/reference/cli') ? 25 : 1;
      return id.includes('#key-') ? 5 : 1;
    },
  },
};

// Rollup takes some of zod's prose comments for misplaced annotations.
const rollupOptions = {
  onLog(level, log, print) {
    if (log.code !== 'INVALID_ANNOTATION') print(level, log);
  },
} satisfies NonNullable<NonNullable<UserConfig['vite']>['build']>['rollupOptions'];

export default defineConfig({
  title: 'reasonlab',
  description: 'A laboratory for teaching models to reason',
  base,
  srcDir: '../../docs',
  outDir: 'dist',
  cacheDir: 'node_modules/.vitepress',
  // Links keep their `.html`, because a plain file server does not find a page without it.
  cleanUrls: false,
  metaChunk: true,
  head: [['link', { rel: 'icon', type: 'image/svg+xml', href: `${base}favicon.svg` }]],
  markdown: {
    math: true,
    config: (markdown) => markdown.use(repositoryLinks, repository).use(tableLabels).use(keyRowIds),
  },
  transformPageData({ relativePath, frontmatter }) {
    if (WIDE_PAGES.test(relativePath)) Object.assign(frontmatter, { aside: false, pageClass: 'wide' });
  },
  buildEnd: checkLinks,
  themeConfig: {
    logo: { src: '/favicon.svg', alt: '' },
    nav: [
      { text: 'Tutorial', link: '/tutorial' },
      { text: 'Playground', link: '/playground' },
      { text: 'Studies', link: '/studies/', activeMatch: '^/studies/' },
      { text: 'Reference', link: '/reference/cli', activeMatch: '^/reference/' },
      { text: 'API', link: '/api/', activeMatch: '^/api/' },
      ...(repository ? [{ text: 'Repository', link: repository }] : []),
    ],
    sidebar: sidebar(fromApp('../../docs')),
    outline: [2, 3],
    search: { provider: 'local', options: { miniSearch, _render: renderForSearch } },
    footer: repository ? { message: `<code>git clone ${repository}</code>` } : undefined,
  },
  vite: {
    worker: { format: 'es', rollupOptions },
    build: {
      rollupOptions,
      chunkSizeWarningLimit: 1000,
      // Inlined, the base networks' small files would load with every simulated study.
      assetsInlineLimit: (file) => (file.includes('/tasks/bases/') ? false : undefined),
    },
    // The pages lie outside this package, so Vue and VitePress cannot be found from where they are.
    plugins: [
      {
        name: 'pages-outside-the-package',
        enforce: 'pre',
        configResolved({ optimizeDeps }) {
          optimizeDeps.include = optimizeDeps.include?.filter((name) => !name.startsWith('vitepress >'));
        },
        resolveId(id, importer) {
          if (/^vue(\/|$)/.test(id) && importer?.includes('.md'))
            return this.resolve(id, fromApp('package.json'));
        },
      },
    ],
  },
});
