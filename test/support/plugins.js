import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { commit, folder, git, must, tempFolder, write } from './sandbox.js';

export const skill = (name, body = 'Do it.') => `---\nname: ${name}\ndescription: The ${name} skill.\n---\n\n${body}\n`;

export const pluginFiles = (name, version, files = {}, manifest = {}) => ({
  '.claude-plugin/plugin.json': {
    name,
    version,
    description: `The ${name} plugin.`,
    author: { name: 'Test' },
    ...manifest,
  },
  ...files,
});

/** A bare marketplace, reached over file://. */
export function marketplace() {
  const [start, bare] = [join(tempFolder(), 'start'), join(tempFolder(), 'market.git')];
  const url = pathToFileURL(bare).href;
  must(tempFolder(), ['marketplace', 'init', start, '--name', 'acme', '--url', url, '--yes']);
  git(start, 'clone', '-q', '--bare', start, bare);
  return {
    url,
    bare,
    publish: (...plugin) => must(tempFolder(), ['publish', folder(pluginFiles(...plugin)), '--to', url, '--yes']),
    /** Changes it behind the tool's back. */
    tamper(change) {
      const work = join(tempFolder(), 'work');
      git(bare, 'clone', '-q', bare, work);
      change(work);
      commit(work);
      git(work, 'push', '-q', '--force', '--tags', 'origin', 'HEAD');
    },
  };
}

/** A marketplace as Claude Code's users write them, with no index of ours. */
export function ordinaryMarketplace(plugins, files = {}, catalog = {}) {
  const root = write(tempFolder(), {
    '.claude-plugin/marketplace.json': { name: 'wild', owner: { name: 'x' }, plugins, ...catalog },
    ...files,
  });
  git(root, 'init', '-q');
  commit(root);
  return root;
}
