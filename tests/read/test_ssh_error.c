#include "support/unit.h"

#include "base/file.h"
#include "read/ssh_error.h"

static struct ssh_error read_text(const char *text)
{
    return ssh_error_read(arena, text, strlen(text));
}

static struct ssh_error read_capture(const char *name)
{
    return read_text(unit_capture(name));
}

/* The first row whose name starts the file's applies. */
static const struct {
    const char *name;
    enum ssh_fault fault;
} recorded[] = {
    {"ssh/bashrc-stderr.", SSH_NO_FAULT_SEEN},
    {"ssh/bashrc-stdout.scp-legacy", SSH_NO_FAULT_SEEN}, /* it only repeats the greeting */
    {"ssh/bashrc-stdout.ssh", SSH_NO_FAULT_SEEN},
    {"ssh/bashrc-stdout.", SSH_STARTUP_PRINTS},
    {"ssh/dest-dir-missing.scp", SSH_DESTINATION_MISSING},
    {"ssh/dest-dir-unwritable.scp", SSH_DESTINATION_UNWRITABLE},
    {"ssh/dest-full.scp", SSH_DESTINATION_FULL},
    {"ssh/dest-", SSH_NO_FAULT_SEEN},
    {"ssh/hostkey-changed.", SSH_HOST_KEY_CHANGED},
    {"ssh/hostkey-unknown.", SSH_HOST_KEY_UNKNOWN},
    {"ssh/key-not-authorised.scp-Brvp", SSH_KEY_REFUSED},
    {"ssh/key-not-authorised.", SSH_DENIED},
    {"ssh/name-not-resolved.", SSH_UNRESOLVED},
    {"ssh/no-key.scp-Brvp", SSH_NO_KEY},
    {"ssh/no-key.", SSH_DENIED},
    {"ssh/no-route.", SSH_UNREACHABLE},
    {"ssh/ok.", SSH_NO_FAULT_SEEN},
    {"ssh/passphrase.scp-Brvp", SSH_PASSPHRASE},
    {"ssh/passphrase.with-ssh-agent.ssh", SSH_NO_FAULT_SEEN},
    {"ssh/passphrase.", SSH_DENIED},
    {"ssh/perm-config.", SSH_CONFIG_PERMISSIONS},
    {"ssh/perm-private-key.", SSH_KEY_PERMISSIONS},
    {"ssh/perm-ssh-dir.scp-Brvp", SSH_KEY_REFUSED},
    {"ssh/perm-", SSH_DENIED},
    {"ssh/refused.", SSH_REFUSED},
    {"ssh/timeout.", SSH_UNREACHABLE},
    {"mom-logs/copyback-bashrc.", SSH_STARTUP_PRINTS},
    {"mom-logs/copyback-hostkey.", SSH_HOST_KEY_UNKNOWN},
    {"mom-logs/copyback-nodir.", SSH_DESTINATION_MISSING},
    {"mom-logs/copyback-passphrase.", SSH_PASSPHRASE},
    {"mom-logs/copyback-usecp-nodir.", SSH_DESTINATION_MISSING},
    {"mom-logs/copyback.mail.", SSH_NO_FAULT_SEEN}, /* the server does not say why */
    {"mom-logs/copyback.", SSH_KEY_REFUSED},
    {"mom-logs/normal.", SSH_NO_FAULT_SEEN},
    {"mom-logs/probe.", SSH_DENIED},
};

static void check_folder(const char *folder)
{
    struct strings files = {0};
    struct error error = {0};
    assert_int_equal(
        file_list(arena, arena_printf(arena, "tests/captures/%s", folder), &files, &error), 0);
    assert_true(files.count > 1);
    VEC_EACH (file, &files) {
        if (!str_ends(*file, ".txt"))
            continue;
        const char *name = arena_printf(arena, "%s/%s", folder, *file);
        size_t row = 0;
        while (row < COUNT_OF(recorded) && !str_after(name, recorded[row].name))
            row++;
        const enum ssh_fault fault = read_capture(name).fault;
        if (row == COUNT_OF(recorded) || fault != recorded[row].fault)
            fail_msg("%s gives fault %d", name, fault);
    }
}

TEST(every_recording_gives_its_cause)
{
    check_folder("ssh");
    check_folder("mom-logs");
}

TEST(details_are_kept)
{
    const struct ssh_error changed = read_capture("ssh/hostkey-changed.scp.txt");
    assert_string_equal(changed.path, "/home/pbsuser8/.ssh/known_hosts");
    assert_string_equal(changed.known_as, "front-end");
    assert_string_equal(changed.fingerprint, "SHA256:1qg9ImLWddhE7S8olp2sliUeuYOcqcKWbJvVDRcInyY");
    assert_string_equal(read_capture("ssh/perm-private-key.ssh.txt").path,
                        "/home/pbsuser8/.ssh/id_ed25519");
    assert_string_equal(read_capture("ssh/perm-config.ssh.txt").path, "/home/pbsuser8/.ssh/config");
    assert_string_equal(read_capture("ssh/dest-full.scp-legacy.txt").path,
                        "/home/pbsuser8/full/out.txt");
    assert_string_equal(read_capture("mom-logs/copyback-usecp-nodir.mom-log.txt").path,
                        "/home/shared/nodir/out.log");
}

TEST(rcp_is_not_ssh)
{
    const struct ssh_error log = read_capture("mom-logs/copyback.mom-log.txt");
    assert_true(log.has_rcp_refusal);
    assert_string_equal(log.evidence,
                        "pbsuser2@front-end: Permission denied (publickey,password).");
    assert_int_equal(read_text("head: Connection refused\n").fault, SSH_RCP_ONLY);
    assert_int_equal(read_text("Host key verification failed.\nhead: Connection refused").fault,
                     SSH_HOST_KEY_UNKNOWN);
}

TEST(other_wordings)
{
    static const struct {
        const char *text;
        enum ssh_fault fault;
    } cases[] = {
        {"", SSH_NO_FAULT_SEEN},
        {"1/2", SSH_NO_FAULT_SEEN},
        {"bash: ./run: Permission denied", SSH_NO_FAULT_SEEN},
        {"scp: stat local \"a\": No such file or directory", SSH_NO_FAULT_SEEN},
        {"scp: /a/b: Disk quota exceeded", SSH_DESTINATION_FULL},
        {"a@b: Permission denied (keyboard-interactive).", SSH_KEYS_NOT_ENOUGH},
        {"kex_exchange_identification: read: Connection reset by peer", SSH_CLOSED},
        {"Host key verification failed.\nssh: connect to host a port 22: Connection refused",
         SSH_REFUSED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(read_text(cases[i].text).fault, cases[i].fault);
    static const char binary[] = "\xff\0Host key verification failed.";
    assert_int_equal(ssh_error_read(arena, binary, sizeof binary - 1).fault, SSH_HOST_KEY_UNKNOWN);
}

RUN(T(every_recording_gives_its_cause), T(details_are_kept), T(rcp_is_not_ssh), T(other_wordings))
