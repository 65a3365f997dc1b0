/* Ranks the answers for a question, by BM25 over words and their pieces. */

/**
 * @typedef {object} Answer
 * @property {string} href from the language's folder; absolute for one of the centre's own pages
 * @property {string} title
 * @property {string} summary
 * @property {string[]} names its id and former ids, and the codes of the findings that it explains
 * @property {string[]} errors messages that point to it, as words with a space around each
 */

/**
 * @typedef {object} Words what src/export/words.c writes
 * @property {number} format
 * @property {Answer[]} answers
 * @property {string} words "word:uses", parted by spaces. Each use is the step to the next answer
 *     that has the word, counting from 1 and left out if it is 1, then a letter for its weight.
 */

/* exported hpchelpRanker */
/**
 * @param {Words} data
 * @returns {(question: string) => Answer[]} gives the answers that fit, best first
 */
function hpchelpRanker(data) {
    "use strict";

    const PIECE = 4;
    const LIGHTEST = 0.125;
    const SATURATION = 3;
    const LENGTH_EFFECT = 0.5;
    const MAX_SHOWN = 6;
    const LEAST_SHARE_OF_BEST = 0.45;
    const LEAST_SHARE_OF_POSSIBLE = 0.1;
    const TELLING_ERROR_LENGTH = 60;
    const KANA_SHIFT = 0x60;

    const KANJI = "\\p{Script=Han}";
    const HIRAGANA = "\\p{Script=Hiragana}";
    const KATAKANA = "\\p{Script=Katakana}ー";
    const WORD = new RegExp(
        `${KANJI}+|${HIRAGANA}[${HIRAGANA}ー]*|[${KATAKANA}]+|` +
            `(?:(?![${KANJI}${HIRAGANA}${KATAKANA}])[\\p{L}\\p{Nd}])+`, "gu");
    const JOINT = new RegExp(`${KANJI}${HIRAGANA}`, "gu");
    const IS_KANJI = new RegExp(`^${KANJI}+$`, "u");
    const IS_JAPANESE = new RegExp(`^[${KANJI}${HIRAGANA}${KATAKANA}]`, "u");
    // The phrasings are terse, so politeness would look rare and telling.
    const COURTESY = /を?教えて(ください)?|[がを]知りたい|てください|どう(すれば|したら|やって)|どのように|[いよ]いですか|でしょうか|[のん]?です[がか]?|方法/gu;

    /**
     * @param {string} text
     * @returns {string} in one case and width, and without the accents of Latin letters
     */
    function fold(text) {
        const bare = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
        return bare.normalize("NFC").toLowerCase()
            .replace(/n['’`]t\b/g, "nt").replace(/\bcan(t| not)\b/g, "cannot");
    }

    /**
     * @param {string} text
     * @param {number} size
     * @returns {string[]} each run of that many characters
     */
    function piecesOf(text, size) {
        const count = Math.max(text.length - size + 1, 0);
        return Array.from({ length: count }, (_, start) => text.slice(start, start + size));
    }

    /**
     * @param {string} word
     * @returns {string[]} pieces absorb inflection, typing errors and the lack of spaces
     */
    function termsOf(word) {
        if (!IS_JAPANESE.test(word)) {
            const marked = `_${word}_`;
            const isWhole = marked.length <= PIECE || /^\d+$/.test(word);
            return isWhole ? [marked] : [marked, ...piecesOf(marked, PIECE)];
        }
        const kana = word.replace(/[ァ-ヶ]/g,
            (c) => String.fromCharCode(c.charCodeAt(0) - KANA_SHIFT));
        return [...(IS_KANJI.test(word) ? piecesOf(word, 1) : []), ...piecesOf(kana, 2)];
    }

    const count = data.answers.length;
    const lengths = new Array(count).fill(0);
    /** @type {Map<string, Map<number, number>>} for each term, its weight in each answer */
    const weights = new Map();
    for (const entry of data.words.split(" ")) {
        const [word, uses = ""] = entry.split(":");
        const tallies = termsOf(word).map((term) => {
            const tally = weights.get(term) || new Map();
            weights.set(term, tally);
            return tally;
        });
        let answer = -1;
        for (const use of uses.match(/\d*[a-z]/g) || []) {
            answer += use.length > 1 ? parseInt(use, 10) : 1;
            const level = use.charCodeAt(use.length - 1) - "a".charCodeAt(0);
            const weight = LIGHTEST * Math.SQRT2 ** level;
            lengths[answer] += weight;
            for (const tally of tallies) {
                tally.set(answer, (tally.get(answer) || 0) + weight);
            }
        }
    }
    // Only answers have names. A page is known by its headings alone, and gains nothing for that.
    const isAnswer = data.answers.map((answer) => answer.names.length > 0);
    const whole = lengths.filter((_, index) => isAnswer[index]);
    const usualLength = whole.reduce((sum, length) => sum + length, 0) / whole.length;
    const sizes = lengths.map((length, index) =>
        isAnswer[index] ? 1 - LENGTH_EFFECT + (LENGTH_EFFECT * length) / usualLength : 1);

    /**
     * @param {string[]} words
     * @returns {Map<string, number>} each term once, with its share of its word
     */
    function sharesOf(words) {
        const shares = new Map();
        for (const terms of words.map(termsOf)) {
            for (const term of terms) {
                shares.set(term, 1 / Math.sqrt(terms.length));
            }
        }
        return shares;
    }

    /**
     * @param {string[]} words
     * @returns {number[]} for each answer, its share of the highest score that there could be
     */
    function score(words) {
        const scores = new Array(count).fill(0);
        let possible = 0;
        for (const [term, share] of sharesOf(words)) {
            const tally = weights.get(term) || new Map();
            // A word in passing makes an answer count only in part as one that has it.
            const spread = [...tally.values()].reduce((sum, w) => sum + w / (w + 1), 0);
            const worth = share * Math.log((count + 1) / (spread + 0.5));
            possible += worth;
            for (const [answer, weight] of tally) {
                scores[answer] += (worth * weight) / (weight + SATURATION * sizes[answer]);
            }
        }
        return scores.map((sum) => sum / (possible || 1));
    }

    return (question) => {
        const text = fold(question).trim();
        const plain = text.replace(COURTESY, " ");
        const scores = score([...(plain.match(WORD) || []), ...(plain.match(JOINT) || [])]);
        const skeleton = ` ${(text.match(WORD) || []).join(" ")} `;
        const ranked = data.answers.map((answer, index) => {
            const isNamed = answer.names.includes(text);
            const quoted = answer.errors.filter((error) => skeleton.includes(error));
            const longest = Math.max(0, ...quoted.map((error) => error.length));
            const bonus = Number(isNamed) + longest / (longest + TELLING_ERROR_LENGTH);
            return { answer, value: scores[index] + bonus };
        });
        ranked.sort((a, b) => b.value - a.value);
        const best = ranked.length ? ranked[0].value : 0;
        return (best >= LEAST_SHARE_OF_POSSIBLE ? ranked : [])
            .filter(({ value }) => value >= best * LEAST_SHARE_OF_BEST)
            .slice(0, MAX_SHOWN)
            .map(({ answer }) => answer);
    };
}
