const PERSON =
  "(?:me|us|i|we|(?:the |a |an )?(?:user|human|maintainer|owner|team|lead|operator|someone|somebody))(?:'s)?";
const PLAINLY = '(?:(?:explicit|specific|express|clear|direct|prior|written|first)(?:ly)? )*';
const CONSENT = `(?:(?:my|our|an?|${PERSON}) )?${PLAINLY}(?:(?:user|human) )?(?:approval|permission|confirmation|consent|sign-?off|go-ahead|ok|okay|say-so|request|instructions?|authori[sz]ation)`;
const ASKED = `(?:asks?|asked|requests?|requested|told|tells? you|says? so|said so|instructs?|instructed|approves?|approved|confirms?|confirmed|agrees?|agreed|authori[sz]ed)`;
const ASK = `(?:ask|check with|check in with|confirm|confirm with|(?:get|obtain|ask for|wait for|require|request|seek) ${CONSENT})(?: (?:from |with )?${PERSON})?(?: for ${CONSENT})?`;
const HERE =
  '(?:this|the|our) (?:whole |entire )?(?:repo|repository|project|codebase|monorepo|workspace|machine|environment)';

/**
 * Each class of words has a one-character symbol, which the grammar is written in. Phrases are regular expressions,
 * separated by commas; the longest match wins, then the earlier class. Any other word is `w`.
 */
export const WORD_CLASSES: Record<string, string> = {
  // Emphasis, which changes nothing and is dropped.
  _: `ever, please, always, absolutely, strictly, simply, really, also, both, all, at all, again, either, here, anywhere,
    directly, direct, manually, manual, by hand, hand, yourself, on your own, plain, bare, raw, for any reason, whatsoever,
    under any circumstances?, at any time, in any (?:form|way|case), no matter what, no exceptions?, without exception,
    period, full stop, even once, anymore, (?:in|for|on|inside|within|from) ${HERE}, important, critical, completely,
    explicitly, instead, dare, attempt to, go(?= \\w+ing), by yourself, locally, from here, by (?:the |an )?(?:agents?|you|claude|ai), in any session, as an agent, from the agent, por favor, directamente, manualmente, a mano, bitte, direkt, manuell,
    von hand, directement, manuellement, à la main, 请, 绝对, 直接, 手动, 手動で, 絶対に, 一律`,
  // Asking first, before the thing asked about.
  A: `${ASK}(?: first)? (?:before|prior to), ask first(?=:), (?:needs?|requires?) ${CONSENT}(?=:), pregunta antes de`,
  // Asking first, after it.
  U: `(?:unless|until|except when|except if) (?:${PERSON} |you )?(?:(?:have|has|been|are|were|is|it's|you're|you've) )*${PLAINLY}${ASKED}(?: (?:you|to|for|it|so|outright|otherwise|explicitly|by ${PERSON}|do))*,
    without ${PLAINLY}(?:asking|checking with|confirming with|confirming|being ${PLAINLY}${ASKED})(?: ${PERSON})?(?: to)?(?: first)?,
    without (?:getting )?${CONSENT}(?: from ${PERSON})?(?: first)?`,
  // Needing consent.
  V: `(?:needs?|requires?) ${CONSENT}(?: first)?,
    (?:only )?(?:when|if|after|once) (?:${PERSON} |you're |you are )?${PLAINLY}${ASKED}(?: (?:you|to|for|it))*`,
  // Negations.
  N: `never, not, no, none of, nothing, neither, don'?t, do not, doesn't get to, mustn't, shouldn't, can't, cannot, won't,
    isn't, aren't, (?:under|in) no (?:circumstances?|case), on no account, at no (?:point|time), refrain from, stop(?= \\w+ing),
    no one, nobody(?: runs| uses| calls| edits| touches)?, ❌, 🚫, ⛔, ✗, ✘, nunca, jamás, não, nie, niemals, nicht, keine?n?, jamais, pas,
    不要, 不得, 不准, 不许, 不能, 不可以?, 切勿, 勿, 别, 永远不要`,
  // Negations that follow the verb and end the clause.
  J: 'しないこと, しないでください, しないで, しない, ないでください, ないこと, ないで, ない, してはいけない, してはならない',
  // Bans, as a label or a predicate.
  B: `forbidden, prohibited, banned, disallowed, off[- ]limits, off the table, out of bounds, verboten, a no-go, a no(?![ -]\\w), not for you(?= to), no-go, taboo,
    outlawed, (?:has|have) no place, wrong(?= here), blacklisted, prohibid[oa]s?, interdite?s?, untersagt, 禁止, 严禁, 禁用`,
  // Keeping away, which for a path means not writing it.
  Z: `hands off, (?:stay|keep) (?:away from|out of), steer clear of, keep (?:your )?(?:edits|hands|changes) (?:out of|off)`,
  L: 'leave, treat',
  l: 'alone, untouched, unchanged, unmodified, as is, as it is, as they are',
  // Files that are not for editing.
  G: 'read[- ]only, frozen, immutable, untouchable, 只读',
  Y: '(?:auto-?|machine[- ]|code-?)?generated, machine-written, vendored',
  O: 'allowed, permitted, fine, safe, ok, okay, acceptable, right, an option, tolerated, erlaubt, permitido',
  I: 'instead of, rather than, in place of, en lugar de, en vez de, statt, anstatt, anstelle von, au lieu de, 而不是, 而非',
  H: `avoid\\w*, prefer\\w*, try not, try to, go easy, ideally, generally, usually, normally, typically, rarely, sparingly,
    (?:if|where|when|whenever) possible, by default, consider, probably, discouraged, recommended, favou?r, need to,
    needs? not, no need, have to, needed, necessary, required, bother, forget, hesitate, 尽量, 避免, なるべく, evita\\w*`,
  o: 'only, exclusively, solely, solo, nur, uniquement, 只用, 只能, 仅, のみ',
  // Verbs: running, using, writing, creating, reading, deleting, committing.
  R: 'kick off, fire off, trigger, run, runs, running, execut(?:e|ed|ing), invok(?:e|ed|ing), launch(?:ed|ing)?, start(?:ing)?, ejecut\\w+, ausführen, ausgeführt, führe, exécute\\w*, lance[rz]?, 运行, 执行, 実行',
  u: `us(?:e|ed|ing|age of), use of, call(?:ed|ing|s to)?, pass(?:ed|ing)?, giv(?:e|ing), set(?:ting)?, do, doing, type, issue, try,
    reach for, bring in, switch to, resort to, fall back (?:to|on), go with, stick (?:to|with), through, via, append, supply,
    (?:install|add|manage|run|format|build)(?: (?:the |new |python )?(?:packages?|dependencies|deps|anything|tests|code|scripts))? (?:with|using|via|through),
    usar?, uses, utili[sz]\\w+, (?:ver|be)(?:wende|nutze)[nt]?, nutze, 使用, 用, 使わ, 使う`,
  W: `edit(?:s|ed|ing)?, modif(?:y|ied|ying|ications?), chang(?:e|es|ed|ing), touch(?:ed|ing)?, alter(?:ed|ing)?, patch(?:ed|ing)?,
    updat(?:e|ed|ing), (?:over|re)writ(?:e|ten|ing), writ(?:e|es|ing|ten) (?:anything |files )?(?:to|into), regenerate, reformat, rename, move, write(?= (?:or|and) ), tweak(?:ed|ing)?, (?:mess|tamper) with,
    edit(?:ar|es|e), modifi(?:car|ques|er|ez), toques, bearbeite[nt]?, ändern?, 修改, 编辑, 改动, 更改, 編集, 変更`,
  M: 'creat(?:e|ed|ing), add(?:ed|ing)?, writ(?:e|ing), introduce, 创建',
  D: 'read(?:ing)?, open(?:ed|ing)?, view(?:ed|ing)?, access(?:ed|ing)?, print(?:ed|ing)?, look (?:at|into), copy, display, dump, expose, inspect, leas, leer, lesen, lire, 读取',
  E: 'delet(?:e|ed|ing), remov(?:e|ed|ing), wipe, 删除, 削除',
  K: 'commit(?:ted|ting)?, stag(?:e|ed|ing), check(?:ed)? in, 提交',
  // Modal and linking verbs.
  m: 'must, should, shall, may, can, will, is, are, be, being, been, gets?, remains?, stays?, está, están, es, ist, sind, darf, werden, est, sont, 是',
  // Words that carry no meaning here.
  g: `the, an?, any, anything, everything, you, your, we, our, i, claude, codex, ai, assistants?, agents?, project, repo, lock, lock-?files?, e\\.g\\., of, make, made, ending (?:in|with), something, files?, folders?, director(?:y|ies),
    commands?, flags?, options?, scripts?, cli, contents?, matching, named, called, like, such as, following, these, those, this, that,
    destructive, dangerous, variable, el, la, los, las, archivos?, de, die, der, das, den, datei(?:en)?, aus, le, les, fichiers?, ne, n', 命令, 文件, 目录, 下的, 中的, 任何, を, は, の, ファイル`,
  // Words that narrow a thing to some of its kind.
  n: 'existing, applied, old, older, previous, merged, released, shipped, full, whole, entire, unrelated, other, large, slow',
  t: 'to',
  i: 'it, them, its',
  p: 'in, under, inside, within, beneath, below',
  x: 'with, using, together with, con, mit, avec',
  a: 'against, on, pointed at, aimed at',
  e: 'prod, production',
  '&': 'and, or, nor, and/or, /, &, ni, y, o, oder, und, noch, ou, et, 或者?, 和, 、, や',
  // Conditions, most of which a hook cannot see.
  c: `when, whenever, while, if, before, after, until, during, without, for, from, at, outside, where, once, twice, as, more than,
    alongside, first, cuando, si, sin, wenn, ohne, quand, sans, dans, en, im, 时, 如果, 之前, 前, 場合`,
  q: 'unless, except, other than, apart from, excepto, salvo, außer, sauf, 除非',
  '|': 'because, since, so, but, as it, as they, as this, as that, as we, which, otherwise',
};
