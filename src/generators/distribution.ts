import { readFileSync } from 'node:fs';
import { RUNTIME, SCHEMA, VERIFY } from '../runtime/layout.ts';
import workflow from '../templates/distribution/workflow.yml.hbs';
import { render } from '../templates/render.ts';
import { Layer } from './layer.ts';

const RUNTIME_FILES = ['gate', 'engine', 'events', 'tools', 'LICENSES'];

/** A file that the build put beside the bundle. */
const shipped = (name: string): string => readFileSync(new URL(name, import.meta.url), 'utf8');

/** What lets the harness travel: a teammate's clone works with sh, git and node, and without this package. */
export class DistributionGenerator extends Layer {
  writing(): void {
    for (const name of RUNTIME_FILES)
      this.plan({ kind: 'owned', path: `${RUNTIME}/${name}`, content: shipped(`runtime/${name}`) });
    this.plan({ kind: 'owned', path: SCHEMA, content: shipped('harness.schema.json') });
    // `!*` comes first so that no pattern of the project's, such as `run` or `*.base`, hides a file of ours.
    this.plan({ kind: 'owned', path: '.harness/.gitignore', content: '!*\n.DS_Store\n/state/\n' });
    this.plan({
      kind: 'owned',
      path: '.harness/.gitattributes',
      content: '* text=auto eol=lf\nruntime/* linguist-generated\nschema linguist-generated\n',
    });
    this.plan({ kind: 'lines', path: '.gitattributes', lines: [`/${VERIFY} text eol=lf`] });

    if (this.input.config.ci)
      this.plan({ kind: 'shared', path: '.github/workflows/harness.yml', content: render(workflow) });

    const { biome, style } = this.input.facts;
    if (biome === undefined) return;
    // At its defaults Biome takes frontmatter for a heading, and its fix would break every skill and subagent.
    const configuration = { root: false, ...(biome !== '' && { extends: '//' }), formatter: { enabled: false } };
    this.plan({
      kind: 'shared',
      path: '.claude/biome.json',
      content: `${JSON.stringify(configuration, null, style.indent)}\n`,
    });
  }
}
