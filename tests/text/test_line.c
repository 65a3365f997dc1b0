#include "support/unit.h"
#include "text/line.h"
#include "text/unicode.h"

static const char *wrapped(const struct line *line, size_t width)
{
    struct buf text = {.arena = arena};
    const struct lines lines = line_wrap(line, width);
    VEC_EACH (part, &lines)
        buf_join(&text, "|", line_text(part));
    return buf_text(&text);
}

TEST(words_wrap_by_display_width)
{
    static const struct {
        const char *text;
        size_t width;
        const char *lines;
    } vectors[] = {
        {"úloha čaká vo fronte", 10, "úloha čaká|vo fronte"},
        {"a /very/long/path/indeed b", 8, "a|/very/long/path/indeed|b"},
        {"try --cpus-per-task now", 12, "try|--cpus-per-task|now"},
        {"pour le faire : voici", 13, "pour le|faire : voici"},
        {"il dit « non » ici", 9, "il dit|« non »|ici"},
        {"計算ノードです。次へ", 14, "計算ノードで|す。次へ"},
        {"あのクォータ", 6, "あの|クォー|タ"},
        {"ここで「保留」", 8, "ここで|「保留」"},
        {"its 50 MB. Next", 7, "its|50 MB.|Next"},
        {"", 10, ""},
    };
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        const struct line line = line_of(arena, STYLE_PLAIN, vectors[i].text);
        assert_string_equal(wrapped(&line, vectors[i].width), vectors[i].lines);
    }
}

TEST(code_stays_on_one_line)
{
    struct line line = line_of(arena, STYLE_PLAIN, "then run ");
    line_add(&line, STYLE_CODE, "squeue --me -l");
    assert_string_equal(wrapped(&line, 18), "then run|squeue --me -l");
    struct buf out = {.arena = arena};
    line_print(&line, true, &out);
    assert_string_equal(buf_text(&out), "then run \033[36msqueue --me -l\033[0m");
}

TEST(sentences_join_without_a_space_in_japanese)
{
    struct line line = line_of(arena, STYLE_PLAIN, "Done.");
    const struct line japanese = line_of(arena, STYLE_PLAIN, "完了。");
    line_continue(&line, &japanese);
    line_continue(&line, &japanese);
    assert_string_equal(line_text(&line), "Done. 完了。完了。");
}

TEST(foreign_text_cannot_drive_the_terminal)
{
    const struct line line = line_of(arena, STYLE_PLAIN,
                                     "a\033[2Jb\nc\xff\xc2\x9b"
                                     "d\xe2\x80\x8f");
    assert_string_equal(line_text(&line), "a�[2Jb c��d�");
}

TEST(widths_and_folding)
{
    assert_int_equal(unicode_width("e\xcc\x81実験ｱ"), 6);
    assert_string_equal(unicode_shorten(arena, "実験実験", 6), "実験…");
    assert_string_equal(unicode_fold(arena, "ＧＰＵ ｼﾞｮﾌﾞ ÚLOHA"), "gpu ジョブ úloha");
    assert_string_equal(unicode_strip_accents(arena, "kvóta nœud ジョブ"), "kvota noeud ジョブ");
}

RUN(T(words_wrap_by_display_width), T(code_stays_on_one_line),
    T(sentences_join_without_a_space_in_japanese), T(foreign_text_cannot_drive_the_terminal),
    T(widths_and_folding))
