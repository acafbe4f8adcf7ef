// Writes docs/api, a page for each public entry point. Fails on a missing comment, example or export, or a broken link.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Application, Converter } from 'typedoc';
import { leakedNames, undescribed } from './api-check.mjs';
import { describeParts } from './api-parts.mjs';
import { orderFields, simplifyTypes } from './api-types.mjs';
import { blocks, code, prose, table } from './markdown.mjs';

const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url)).replaceAll('\\', '/');

async function publicEntries(folder) {
  const { name, exports } = JSON.parse(readFileSync(fromRoot(`${folder}/package.json`), 'utf8'));
  const paths = ['.', './node'].filter((path) => exports[path]);
  return Promise.all(
    paths.map(async (path) => {
      const built = exports[path].default;
      return {
        packageName: name,
        specifier: name + path.slice(1),
        page: folder.split('/')[1] + path.slice(1).replace('/', '-'),
        source: fromRoot(`${folder}/${built.replace('./dist/', 'src/').replace(/js$/, 'ts')}`),
        exported: await import(pathToFileURL(fromRoot(`${folder}/${built}`))),
      };
    }),
  );
}

const folders = [...readdirSync(fromRoot('packages')).map((name) => `packages/${name}`), 'apps/cli'];
const entries = (await Promise.all(folders.map(publicEntries))).flat();
const packageNames = [...new Set(entries.map(({ packageName }) => packageName))];
const entryOf = (name) => entries.find(({ page }) => page === name);

const app = await Application.bootstrapWithPlugins({
  entryPoints: entries.map(({ source }) => source),
  tsconfig: fromRoot('apps/docs/tsconfig.api.json'),
  plugin: ['typedoc-plugin-markdown', 'typedoc-vitepress-theme'],
  out: fromRoot('docs/api'),
  docsRoot: fromRoot('docs'),
  readme: 'none',
  disableGit: true,
  sourceLinkTemplate: '{path}',
  excludeExternals: true,
  // The packages' own builds check the types.
  skipErrorChecking: true,
  validation: { notExported: true, invalidLink: true, notDocumented: true },
  requiredToBeDocumented: ['Module', 'Variable', 'Function', 'Class', 'Interface', 'TypeAlias'],
  packagesRequiringDocumentation: packageNames,
  router: 'module',
  groupOrder: ['Functions', 'Parts', 'Variables', 'Classes', '*'],
  hidePageHeader: true,
  hideBreadcrumbs: true,
  useCodeBlocks: true,
  // typedoc and VitePress do not always number equal names alike.
  useHTMLAnchors: true,
  expandParameters: true,
  expandObjects: true,
  parametersFormat: 'table',
  interfacePropertiesFormat: 'table',
  classPropertiesFormat: 'table',
  typeDeclarationFormat: 'table',
  tableColumnSettings: {
    hideDefaults: true,
    hideModifiers: true,
    hideInherited: true,
    hideOverrides: true,
    hideSources: true,
  },
  pageTitleTemplates: { module: ({ rawName }) => entryOf(rawName).specifier },
});

// The priority puts it ahead of typedoc's own sorting into groups.
app.converter.on(
  Converter.EVENT_RESOLVE_BEGIN,
  ({ project }) => {
    for (const module of project.children)
      module.name = module.name.replace(/^\w+\/|\/src/g, '').replace('/', '-');
    for (const module of project.children) describeParts(module, entryOf(module.name).exported);
    simplifyTypes(project);
  },
  100,
);

const project = await app.convert();
if (!project) process.exit(1);
// typedoc looks for unexported types only in the package that it takes the project to be.
for (const packageName of packageNames) {
  project.packageName = packageName;
  app.validate(project);
  app.options.getValue('validation').notDocumented = false;
  app.options.getValue('validation').invalidLink = false;
}
for (const module of project.children.filter(({ comment }) => !comment?.getTag('@example')))
  app.logger.error(`${entryOf(module.name).specifier} has no @example in its @module comment`);
for (const fault of undescribed(project)) app.logger.error(fault);
orderFields(project);
// The places have served their purpose. The pages do not show them.
for (const reflection of Object.values(project.reflections)) reflection.sources = undefined;
await app.generateOutputs(project);
for (const fault of leakedNames(fromRoot('docs/api'))) app.logger.error(fault);
if (app.logger.hasErrors() || app.logger.hasWarnings()) process.exit(1);

const rows = project.children.map(({ name, comment }) => [
  `[${code(entryOf(name).specifier)}](${name}.md)`,
  prose(comment.summary.map(({ text }) => text).join('')).replace(/\s+/g, ' '),
]);
writeFileSync(
  fromRoot('docs/api/index.md'),
  blocks([
    '# API',
    'Each page starts with an example. [Use it as a library](../guides/library.md) shows the packages together. An entry point named `internal` is for the packages themselves, and may change in any release.',
    table(['Entry point', 'What it holds'], rows),
  ]),
);
