import { allChecks, cheapestFirst } from '../policy/checks.ts';
import { place } from '../policy/placement.ts';
import { localName } from '../policy/with-plugins.ts';
import { fencedFromBiome } from '../templates/escape.ts';
import instructions from '../templates/memory/instructions.md.hbs';
import scopedRule from '../templates/memory/scoped-rule.md.hbs';
import { render } from '../templates/render.ts';
import { Layer } from './layer.ts';
import { withReason } from './wording.ts';

/** CLAUDE.md is paid for in every conversation; past this many characters of commands, verify.sh is the list. */
const ROOM_FOR_COMMANDS = 600;

export class MemoryGenerator extends Layer {
  writing(): void {
    const { config, facts } = this.input;
    const rules = config.rules.filter((rule) => place(rule).placement === 'memory');
    const checks = cheapestFirst(allChecks(config)).filter(({ when }) => when !== 'edit');
    let room = ROOM_FOR_COMMANDS;
    const commands = checks.filter(({ name, run, dir = '' }, index) => {
      room -= `- ${name}: ${run} in ${dir}`.length;
      return room > 0 || index === 0;
    });
    const content = render(instructions, {
      ...config.project,
      name: config.project.name ?? 'This project',
      importsAgents: facts.needsAgentsImport,
      ownsVerify: facts.ownsVerify,
      commands: commands.map((check) => ({ ...check, dir: check.dir === '.' ? undefined : check.dir })),
      hasMore: commands.length < checks.length,
      conventions: rules.filter(({ paths }) => !paths).map(withReason),
    });
    this.plan({
      kind: 'block',
      path: 'CLAUDE.md',
      content: facts.biome === undefined ? content : fencedFromBiome(content),
    });

    for (const rule of rules.filter(({ paths }) => paths)) {
      const data = { frontmatter: this.frontmatter({ paths: rule.paths }), text: withReason(rule) };
      this.planFor(rule.id, {
        kind: 'shared',
        path: `.claude/rules/${localName(rule.id)}.md`,
        content: render(scopedRule, data),
      });
    }
  }
}
