import Generator from 'yeoman-generator';
import type { Config } from '../policy/schema.ts';
import type { Facts } from '../project/facts.ts';
import type { PlannedFile } from '../project/plan.ts';
import { frontmatter } from '../templates/escape.ts';

export interface LayerInput {
  config: Config;
  facts: Facts;
}

/** A generator for one layer. It plans into Yeoman's in-memory file system, which is never committed to disk. */
export abstract class Layer extends Generator {
  protected get input(): LayerInput {
    return (this.options as unknown as { input: LayerInput }).input;
  }

  protected plan(file: PlannedFile): void {
    const path = this.destinationPath(file.path);
    this.fs.write(path, 'content' in file ? file.content : '');
    const staged = this.env.sharedFs.get(path) as { planned?: PlannedFile[] };
    // Layers may each add entries or lines to one file.
    staged.planned = [...(staged.planned ?? []), file];
  }

  protected frontmatter(fields: Record<string, unknown>): string {
    const { singleQuote, indent } = this.input.facts.style;
    return frontmatter(fields, singleQuote, indent);
  }
}
