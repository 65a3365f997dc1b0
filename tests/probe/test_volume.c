#include "probe/volume.h"
#include "support/unit.h"

static const char mountinfo[] = "26 32 0:24 / /home/old rw - ext4 /dev/sdb1 rw\n"
                                "32 2 254:0 / / rw,relatime shared:1 - ext4 /dev/vda rw\n"
                                "40 32 0:40 / /home rw shared:2 master:1 - autofs auto.home rw\n"
                                "41 40 0:41 / /home rw - nfs4 server:/export/home rw\n"
                                "42 32 0:42 / /my\\040data rw - lustre 10.0.0.1@o2ib:/data rw\n"
                                "cut short\n";

TEST(the_deepest_and_latest_mount_holds_a_path)
{
    static const char *const vectors[][3] = {
        {"/home/alice", "/home", "nfs4"},
        {"/home", "/home", "nfs4"},
        {"/homework", "/", "ext4"},
        {"/my data/x", "/my data", "lustre"},
    };
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        const struct mount mount = volume_find_mount(arena, mountinfo, UNKNOWN, vectors[i][0]);
        assert_string_equal(mount.point, vectors[i][1]);
        assert_string_equal(mount.type, vectors[i][2]);
    }
    assert_null(volume_find_mount(arena, "", 1, "/home").point);
}

TEST(the_kernels_id_wins_over_a_hidden_mount)
{
    assert_string_equal(volume_find_mount(arena, mountinfo, 41, "/home/old").device,
                        "server:/export/home");
}

TEST(the_site_or_else_the_type_chooses_the_tool)
{
    assert_int_equal(volume_tool(NULL, "lustre"), TOOL_LUSTRE);
    assert_int_equal(volume_tool(NULL, "gpfs"), TOOL_GPFS);
    assert_int_equal(volume_tool(NULL, "overlay"), TOOL_LINUX);
    assert_int_equal(volume_tool("none", "lustre"), TOOL_NONE);
}

RUN(T(the_deepest_and_latest_mount_holds_a_path), T(the_kernels_id_wins_over_a_hidden_mount),
    T(the_site_or_else_the_type_chooses_the_tool))
