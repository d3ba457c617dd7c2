import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Handlebars from 'handlebars';

/** Templates are compiled here, so that only Handlebars' small runtime ships. */
export const precompileTemplates = {
  name: 'handlebars',
  setup(build) {
    build.onLoad({ filter: /\.hbs$/ }, ({ path }) => ({
      contents: `export default ${Handlebars.precompile(readFileSync(path, 'utf8'), { noEscape: true })}`,
    }));
  },
};

// Dependencies that planning never reaches, with the names imported from each. Yeoman's installer cannot be bundled,
// inquirer's editor would take a third of the package, and loading the others would take `init` past its time target.
const STUBS = {
  '@inquirer/external-editor': ['editAsync'],
  'fly-import': ['FlyRepository', 'flyImport'],
  '@yeoman/adapter': ['QueuedAdapter'],
  '@yeoman/conflicter': ['createConflicterTransform', 'createYoResolveTransform', 'forceYoFiles'],
  ejs: ['default'],
  execa: ['execa', 'execaSync', 'execaCommand', 'execaCommandSync'],
  globby: ['globbySync'],
  tinyglobby: ['glob', 'globSync', 'isDynamicPattern'],
  multimatch: ['default'],
  'latest-version': ['default'],
  'read-package-up': ['readPackageUpSync'],
  'simple-git': ['simpleGit', 'CheckRepoActions', 'CleanOptions'],
  'which-package-manager': ['whichPackageManager'],
};

// The environment constructs its installer whether or not it installs anything; any other use is a bug of ours.
const stub = (name) =>
  `function left() { if (!new.target) throw new Error('${name} is left out of the bundle'); }
  export { ${STUBS[name].map((exported) => `left as ${exported}`).join(', ')} };`;

// Both packages read their version from a package.json beside their code, which in a bundle would be ours.
const patches = (manifest) => ({
  'environment-base.js': { "require('../package.json')": manifest },
  'generator.js': {
    "JSON.parse(readFileSync(pathJoin(_dirname, '../package.json'), 'utf8'))": manifest,
    // Our generators are not packages of their own, and have no use for all of lodash as `this._`.
    'readPackageUpSync({ cwd: this.resolved, normalize: false })': 'undefined',
    '_ = _;': '',
    // The bundle fixes both versions, so there is nothing to compare.
    "import { lte as semverLte } from 'semver'": 'const semverLte = () => true',
  },
});

export const bundleYeoman = {
  name: 'yeoman',
  setup(build) {
    const stubbed = new RegExp(`^(${Object.keys(STUBS).join('|')})$`);
    // Its index also loads the full environment, which looks for generators on disk.
    build.onResolve({ filter: /^yeoman-environment$/ }, ({ path }) => ({ path, namespace: 'environment' }));
    build.onLoad({ filter: /./, namespace: 'environment' }, () => ({
      contents: "export { default as EnvironmentBase } from './environment-base.js';",
      resolveDir: 'node_modules/yeoman-environment/dist',
    }));
    build.onResolve({ filter: stubbed }, ({ path }) => ({ path, namespace: 'stub' }));
    build.onLoad({ filter: /./, namespace: 'stub' }, ({ path }) => ({ contents: stub(path) }));
    build.onLoad({ filter: /yeoman-\w+[/\\]dist[/\\](environment-base|generator)\.js$/ }, ({ path }) => {
      const { version } = JSON.parse(readFileSync(join(dirname(path), '../package.json'), 'utf8'));
      let contents = readFileSync(path, 'utf8');
      for (const [old, replacement] of Object.entries(patches(`(${JSON.stringify({ version })})`)[basename(path)])) {
        if (!contents.includes(old)) throw new Error(`${path} no longer has ${old}`);
        contents = contents.replace(old, () => replacement);
      }
      return { contents };
    });
  },
};

/** Only octokit's core is used. Its apps, webhooks, endpoint tables, retry and throttling are five times the size. */
export const trimOctokit = {
  name: 'octokit',
  setup(build) {
    build.onLoad({ filter: /node_modules[/\\]octokit[/\\]/ }, () => ({
      contents: "export { Octokit } from '@octokit/core';",
    }));
  },
};

/** Large libraries that few runs need. Each is a file of its own, so that the other runs do not parse it. */
export const LOADED_ON_DEMAND = ['inquirer', 'octokit'];

export const loadOnDemand = {
  name: 'on-demand',
  setup(build) {
    const filter = new RegExp(`^(${LOADED_ON_DEMAND.join('|')})$`);
    build.onResolve({ filter }, ({ path }) => ({ path, namespace: 'on-demand' }));
    build.onResolve({ filter: /./, namespace: 'on-demand' }, ({ path }) => ({ path, external: true }));
    build.onLoad({ filter: /./, namespace: 'on-demand' }, ({ path }) => ({
      contents: `export * from './${path}.cjs'; export { default } from './${path}.cjs';`,
    }));
  },
};

/** Node's modules are required once each, and only if used. By itself esbuild copies one for each file that imports it. */
export const shareBuiltins = {
  name: 'builtins',
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'builtin', sideEffects: false } : { path, external: true },
    );
    build.onLoad({ filter: /./, namespace: 'builtin' }, async ({ path }) => {
      const names = Object.keys(await import(path)).filter((name) => name !== 'default');
      const named = names.map(
        (name) => `const _${name} = /* @__PURE__ */ get('${name}'); export { _${name} as ${name} };`,
      );
      return {
        contents: `const all = require('${path}'); const get = (name) => all[name]; export default all; ${named.join('')}`,
      };
    });
  },
};
