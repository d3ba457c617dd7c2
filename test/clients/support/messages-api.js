// A scripted stand-in for Anthropic's Messages API, on loopback.
//
// A turn is one reply: text, { tool, input }, or a function that returns either when the request arrives.
import { randomUUID } from 'node:crypto';
import { serveJson } from './loopback.js';

const blocks = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []));

const textOf = (content) =>
  blocks(content)
    .map((block) => block.text ?? textOf(block.content))
    .join('\n');

/** All that the model would read in a request. */
export const requestText = ({ system, messages }) =>
  [system, ...messages.map(({ content }) => content)].map(textOf).join('\n');

function streamOf(model, block) {
  const isCall = block.type === 'tool_use';
  const usage = { input_tokens: 1, output_tokens: 1 };
  const delta = isCall
    ? { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }
    : { type: 'text_delta', text: block.text };
  return [
    {
      type: 'message_start',
      message: { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model, content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: isCall ? { ...block, input: {} } : { ...block, text: '' } },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: isCall ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

/** `routes` maps text that marks another conversation, such as a subagent's, to that conversation's turns. */
export async function startMessagesApi(turns, routes = {}) {
  const main = [...turns];
  const others = Object.entries(routes).map(([mark, script]) => ({ mark, script: [...script] }));
  const requests = [];
  const calls = [];
  const server = await serveJson(async (path, body) => {
    if (path === '/v1/messages/count_tokens') return { json: { input_tokens: 1 } };
    if (path !== '/v1/messages') return { status: 404, json: {} };
    requests.push(body);
    // A request that offers no tools is the client's housekeeping, and uses up no turn.
    const script =
      others.find(({ mark }) => requestText(body).includes(mark))?.script ?? (body.tools?.length ? main : []);
    const next = script.shift() ?? 'done';
    const turn = typeof next === 'function' ? await next(body) : next;
    const block =
      typeof turn === 'string'
        ? { type: 'text', text: turn }
        : { type: 'tool_use', id: `toolu_${randomUUID().replaceAll('-', '')}`, name: turn.tool, input: turn.input };
    if (block.id) calls.push(block);
    return { events: streamOf(body.model, block) };
  });

  /** Each scripted call, with what the model was told about it. */
  function results() {
    const sent = requests.flatMap(({ messages }) => messages.flatMap(({ content }) => blocks(content)));
    return calls.map(({ id, name, input }) => {
      const result = sent.find((block) => block.tool_use_id === id);
      return { name, input, failed: result?.is_error === true, text: result && textOf(result.content) };
    });
  }
  return { ...server, requests, results, unused: () => main.length };
}
