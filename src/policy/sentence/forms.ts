export interface Form {
  /** Over the symbols of the sentence up to the mention, and of those that follow it. See vocabulary.ts. */
  before: RegExp;
  after?: RegExp;
  effect?: 'ask';
  verb?: string;
}

const SUBJECT = /(?:^|[|,:])[gpYWRuMDEKt&]*$/;
/** A later clause that bans "it". */
const REFERRING = '[|,.:&][gm]*(?:N[mt]*(?:[WRDE][WRDE&]*[gpi]*|ui)|[WR]\\.N+|Z[gi]*|Lil)(?=[|,.:U]|$)';

/** The ways to rule something out. The first that fits decides. */
export const FORMS: Form[] = [
  // Ask me before running X. X needs my approval. Only change X when asked.
  { before: /A:?[gpYRuWMDEKt&]*$/, effect: 'ask' },
  { before: SUBJECT, after: /^gV|^V(?![,wg])/, effect: 'ask' },
  { before: /o[RuWDE][gp]*$/, after: /^g*V/, effect: 'ask' },
  // Nothing under X may be modified.
  { before: /(?:^|[|,:])N[gp]*$/, after: /^g*m+(?:O|[WRuDEK&]+)/ },
  // No X edits, and languages that put the verb last.
  { before: /N[gp]*$/, after: /^g*[WRuD](?=[|,.]|$)/ },
  // Never edit X. You are not allowed to run X. Never read, edit or delete X.
  {
    before:
      /(?<!H)(?:N[mg]*O?|B)g*:?(?:[gmpYRuWMDEKt&]|(?<=[WMDEKR]),(?=[WMDEKR&][,&WMDEKR])|(?<=Y)w(?=p))*(?<!:):?$|(?:Nm*|B)g*:g*$/,
  },
  // Never edit the lock files (X, Y).
  { before: /(?:Nm*|A)[RW][gwY]{1,4}\|[g,]*$/, after: /^\|(?=[|,.UV]|$)/ },
  { before: /Z[gp]*$/, verb: 'W' },
  { before: /L[gp]*$/, after: /^g*l/, verb: 'W' },
  // X must never be run. X is forbidden. X is not allowed.
  {
    before: SUBJECT,
    after:
      /^g*(?:tm?[wgMu]+(?=m))?(?:m*N[mt]*(?:O|g(?<=mg)(?=[|,.]|$)|mK|[WRuDE][WRuDEK&]*|(?=a))|[:|]?[mRuWD]*B[RuWD]*|[RuWD]+J)/,
  },
  { before: /(?:^|[|,:])[gpuL]*$/, after: /^g*[:|]?(?:m*Y&|m*|c)G/, verb: 'W' },
  // X is generated; do not edit it.
  { before: SUBJECT, after: new RegExp(`^(?:[^@N]|(?<=Y[wcxu]g*)@)*?${REFERRING}`) },
  { before: /^[gwmY]+[pt]g*$/, after: new RegExp(`^(?:&mY)?${REFERRING}`) },
  { before: SUBJECT, after: /^g*m+Y(?=[|,.]W[gw]*@)/, verb: 'W' },
  // X? Never.
  { before: SUBJECT, after: /^[.:|]N+(?=[.|]|$)/ },
  // Use Y instead of X. Instead of X, use Y.
  { before: /(?<![wm])[uR]g*@[^@.N]*I[guR]*$/ },
  { before: /(?:^|[|:])I[guR]*$/, after: /^(?=,[uR]g*@)/ },
];

/** "Never skip the hooks with F": whatever the verb, the flag is the means. */
export const MEANS: Form = { before: /N[wgKWM]{1,5}[xu]g*$/ };
