import { checksToRun } from '../policy/checks.ts';
import { shortfalls } from '../policy/fallback.ts';
import { place } from '../policy/placement.ts';
import { localName } from '../policy/with-plugins.ts';
import { POINTER } from '../runtime/shared-marks.ts';
import { code, fencedFromBiome } from '../templates/escape.ts';
import instructions from '../templates/memory/instructions.md.hbs';
import scopedRule from '../templates/memory/scoped-rule.md.hbs';
import { render } from '../templates/render.ts';
import { Layer } from './layer.ts';
import { otherProfiles } from './other-agents.ts';
import { withReason } from './wording.ts';

/** CLAUDE.md is paid for in every conversation; past this many characters of commands, verify.sh is the list. */
const ROOM_FOR_COMMANDS = 600;

export class MemoryGenerator extends Layer {
  /** Says what each agent cannot enforce, and gives the instructions that stand in for it. */
  #fallBack(): string[] {
    const { config, warnings } = this.input;
    const lines = otherProfiles(config).flatMap((profile) => {
      const missing = shortfalls(config, profile);
      warnings.push(
        ...missing.map(
          ({ cause, names }) => `${profile.title} ${cause}, so for it only AGENTS.md holds: ${names.join(', ')}.`,
        ),
      );
      if (!profile.abilities.ask)
        warnings.push(`${profile.title} cannot ask, so there a call that needs approval is refused.`);
      if (profile.caveat) warnings.push(`${profile.title}: ${profile.caveat}`);
      return missing.flatMap(({ instructions: texts }) => texts.map(withReason));
    });
    return [...new Set(lines)];
  }

  writing(): void {
    const { config, facts } = this.input;
    const rules = config.rules.filter((rule) => place(rule).placement === 'memory');
    const checks = checksToRun(config).filter(({ when }) => when !== 'edit');
    let room = ROOM_FOR_COMMANDS;
    const commands = checks.filter(({ name, run, dir = '' }, index) => {
      room -= `- ${name}: ${run} in ${dir}`.length;
      return room > 0 || index === 0;
    });
    // Other agents have no rules that load by path, so with them a scoped rule is a line that names its paths.
    const isShared = otherProfiles(config).length > 0;
    const lines = rules
      .filter(({ paths }) => isShared || !paths)
      .map((rule) => `${rule.paths ? `In ${rule.paths.map(code).join(', ')}: ` : ''}${withReason(rule)}`);
    const content = render(instructions, {
      ...config.project,
      name: config.project.name ?? 'This project',
      importsAgents: !isShared && facts.needsAgentsImport,
      ownsVerify: facts.ownsVerify,
      commands: commands.map((check) => ({ ...check, dir: check.dir === '.' ? undefined : check.dir })),
      hasMore: commands.length < checks.length,
      conventions: [...lines, ...this.#fallBack()],
    });
    const inAgentsFile = isShared && !facts.instructionsLinked;
    this.plan({
      kind: 'block',
      path: inAgentsFile ? 'AGENTS.md' : 'CLAUDE.md',
      content: facts.biome === undefined ? content : fencedFromBiome(content),
    });
    if (inAgentsFile && config.agents.includes('claude') && !facts.importsAgents)
      this.plan({ kind: 'block', path: 'CLAUDE.md', content: POINTER });

    for (const rule of rules.filter(({ paths }) => paths && !isShared)) {
      const data = { frontmatter: this.frontmatter({ paths: rule.paths }), text: withReason(rule) };
      this.planFor(rule.id, {
        kind: 'shared',
        path: `.claude/rules/${localName(rule.id)}.md`,
        content: render(scopedRule, data),
      });
    }
  }
}
