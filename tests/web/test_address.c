#include "support/unit.h"

#include "web/address.h"
#include "web/robots.h"

TEST(links_are_read_as_a_browser_reads_them)
{
    static const char *const vectors[][2] = {
        {"c.html#top", "https://docs.example/a/c.html"},
        {"", "https://docs.example/a/b?x=1"},
        {"?y=2", "https://docs.example/a/b?y=2"},
        {"./", "https://docs.example/a/"},
        {"..", "https://docs.example/"},
        {"../../../c/./d/../e", "https://docs.example/c/e"},
        {"/a/%2e%2E/c", "https://docs.example/c"},
        {" kvóta a%c3%b3%2f%7E%.html ", "https://docs.example/a/kv%C3%B3ta%20a%C3%B3%2F~%25.html"},
        {"//Other.Example:443", "https://other.example/"},
        {"HTTP://me@[::1]:8080/x", "http://me@[::1]:8080/x"},
        {"/wiki/Help:Jobs", "https://docs.example/wiki/Help:Jobs"},
        {"mailto:help@docs.example", NULL},
        {"file:///c", NULL},
        {"https://", NULL},
        {"https://a b/", NULL},
    };
    struct address base;
    struct address address;
    assert_true(address_read(arena, NULL, "https://docs.example/a/b?x=1", &base));
    assert_false(address_read(arena, NULL, "docs.example/a", &address));
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        const bool is_read = address_read(arena, &base, vectors[i][0], &address);
        assert_int_equal(is_read, vectors[i][1] != NULL);
        if (is_read)
            assert_string_equal(address_text(arena, &address), vectors[i][1]);
    }
}

TEST(loopback_is_told_by_the_whole_name)
{
    assert_true(address_is_loopback(&(struct address){.host = "127.0.0.2:80"}));
    assert_true(address_is_loopback(&(struct address){.host = "localhost"}));
    assert_false(address_is_loopback(&(struct address){.host = "localhost.example"}));
    assert_false(address_is_loopback(&(struct address){.host = "127.0.0.1.example"}));
}

TEST(the_longest_rule_of_our_own_group_holds)
{
    static const char general[] = "User-agent: other\nDisallow: /\n\nuser-agent: *\nUser-agent: x\n"
                                  "Disallow: /old # gone\nAllow: /old/faq\nDisallow: /*.php$\n"
                                  "Disallow:\nSitemap: https://docs.example/map.xml\n";
    struct robots robots = robots_read(arena, general);
    assert_string_equal(robots.sitemaps.items[0], "https://docs.example/map.xml");
    assert_true(robots_allow(&robots, "/"));
    assert_false(robots_allow(&robots, "/older/"));
    assert_true(robots_allow(&robots, "/old/faq.html"));
    assert_false(robots_allow(&robots, "/a.php/b.php"));
    assert_true(robots_allow(&robots, "/a.php/b"));
    robots = robots_read(arena, arena_printf(arena, "%sUser-agent: HPChelp\nDisallow:", general));
    assert_true(robots_allow(&robots, "/old"));
}

RUN(T(links_are_read_as_a_browser_reads_them), T(loopback_is_told_by_the_whole_name),
    T(the_longest_rule_of_our_own_group_holds))
