#include "kb/chat_files.h"

void chat_files_write(struct db *db, const struct chat_files *files)
{
    db_exec(db, "CREATE TABLE chat(answer TEXT NOT NULL, layer INTEGER NOT NULL,"
                " content TEXT NOT NULL)");
    VEC_EACH (file, files) {
        sqlite3_stmt *insert = db_prepare(db, "INSERT INTO chat VALUES(?, ?, ?)");
        db_bind(insert, 1, file->answer);
        sqlite3_bind_int(insert, 2, file->is_site);
        db_bind(insert, 3, file->json);
        db_step(db, insert);
    }
}

struct chat_files chat_files_read(struct db *db, const char *answer)
{
    struct chat_files files = {0};
    if (!db_value(db, "SELECT 1 FROM sqlite_master WHERE name = 'chat'", NULL))
        return files;
    sqlite3_stmt *select = db_prepare(db, "SELECT answer, layer, content FROM chat"
                                          " WHERE ?1 IS NULL OR answer = ?1 ORDER BY layer, rowid");
    db_bind(select, 1, answer);
    while (db_step(db, select))
        *VEC_ADD(db->arena, &files) = (struct chat_file){.answer = db_text(db, select, 0),
                                                         .is_site = sqlite3_column_int(select, 1),
                                                         .json = db_text(db, select, 2)};
    return files;
}
