import { prompt } from '../../generators/adapter.ts';
import { createAsker } from '../../generators/app/asker.ts';
import { ruleEdits } from '../../generators/app/choices.ts';
import { settleRule } from '../../generators/app/rule-questions.ts';
import { editSource } from '../../policy/edit.ts';
import { readStyle } from '../../project/style.ts';
import type { Report } from '../../runtime/report.ts';
import type { Mode } from '../options.ts';
import { conclude, prepare } from '../pipeline.ts';
import { describeReading, readRuleArgument } from '../rule-input.ts';
import { openWorkspace } from '../workspace.ts';

export async function add([words]: [string[]], _flags: object, mode: Mode): Promise<Report> {
  const { root, source, config } = openWorkspace();
  let reading = readRuleArgument(words.join(' '), config, root);
  if (mode.isInteractive && reading.hint)
    reading = {
      rule: await settleRule(
        createAsker((question) => prompt([question])),
        reading,
      ),
    };
  const { lines, json } = describeReading(reading, config, root);
  const edited = editSource(source, ruleEdits([reading.rule], config), readStyle(root));
  return conclude(await prepare({ root, source: edited, config }), mode, {
    confirms: true,
    preview: [...lines, ''],
    json,
  });
}
