import { HarnessError, messageOf } from './errors.ts';

/** What a command has to say, to a program and to a person. */
export interface Report {
  json: object;
  lines: string[];
  failed?: boolean;
}

/** Runs a command and prints its report or its error. Nothing else writes a result or sets the exit code. */
export async function present(asJson: boolean, command: () => Report | Promise<Report>): Promise<void> {
  const printJson = (value: object): void => console.log(JSON.stringify(value, null, 2));
  try {
    const { json, lines, failed } = await command();
    if (asJson) printJson(json);
    else if (lines.length > 0) console.log(lines.join('\n'));
    process.exitCode = failed ? 1 : 0;
  } catch (error) {
    const isExpected = error instanceof HarnessError || (error instanceof Error && 'syscall' in error);
    if (asJson) printJson({ error: { message: messageOf(error) } });
    console.error(isExpected ? `harness: ${messageOf(error)}` : error);
    process.exitCode = error instanceof HarnessError ? error.exitCode : 1;
  }
}
