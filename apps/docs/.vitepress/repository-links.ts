// The pages link to files of the repository, so that they read whole there. On the site, some of those files have pages.
import { posix } from 'node:path';
import type { MarkdownRenderer } from 'vitepress';

/** A path in the repository, and the page that the site generates from it. */
const GENERATED: [RegExp, string][] = [
  [/^apps\/cli\/studies\/?(?=#|$)/, '/studies/index.md'],
  [/^apps\/cli\/studies\/([\w-]+)\.yaml/, '/studies/$1.md'],
  [/^packages\/?(?=#|$)/, '/api/index.md'],
  // An entry point, or a symbol in the file that declares it.
  [/^packages\/(\w+)\/src\/node\/(index\.ts$|[\w/-]+\.ts(?=#))/, '/api/$1-node.md'],
  [/^packages\/(\w+)\/src\/(index\.ts$|[\w/-]+\.ts(?=#))/, '/api/$1.md'],
  [/^apps\/docs\/generate\/editor-schema\.mjs$/, '/experiment.schema.json'],
];

/** Where a link leads on the site. Without the repository's address, a link to any other of its files has nowhere to go. */
function siteAddress(href: string, page: string, repository?: string): string | undefined {
  if (!href.startsWith('../')) return href;
  const path = posix.join('docs', posix.dirname(page), href);
  if (path.startsWith('docs/')) return href;
  const generated = GENERATED.find(([pattern]) => pattern.test(path));
  if (generated) return posix.relative(posix.dirname(`/${page}`), path.replace(...generated));
  return repository && `${repository}/blob/HEAD/${path}`;
}

/** Rewrites the links that leave `docs`, and gives a heading the id of the anchor at its end. */
export function repositoryLinks(markdown: MarkdownRenderer, repository?: string): void {
  markdown.core.ruler.before('normalize', 'heading-anchors', (state) => {
    state.src = state.src.replace(/^(#+ .*) <a id="([^"]+)"><\/a>$/gm, '$1 {#$2}');
  });
  markdown.core.ruler.push('repository-links', ({ tokens, env }) => {
    const inline = tokens.flatMap(({ children }) => children ?? []);
    for (const [index, token] of inline.entries()) {
      if (token.type !== 'link_open') continue;
      const address = siteAddress(token.attrGet('href') ?? '', env.relativePath ?? '', repository);
      if (address) {
        token.attrSet('href', address);
        if (address.endsWith('.schema.json')) token.attrSet('download', '');
        continue;
      }
      const end = inline.slice(index).find(({ type }) => type === 'link_close');
      for (const tag of [token, end]) Object.assign(tag ?? {}, { type: 'text', content: '' });
    }
  });
}
