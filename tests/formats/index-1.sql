-- The documents of an index in format 1, built from pack-1, without the core answers.
PRAGMA application_id = 1213219656;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE site(facts TEXT NOT NULL);
INSERT INTO site VALUES('{"format":1,"name":"Alpha","language":"en","base_url":"https://help.example.org","support":{"email":"help@example.org"},"login":{"host":"login.example.org","port":2222},"limits":{"max_time":129600},"filesystems":[{"role":"scratch","path":"/scratch/$USER","backup":false,"purge_after":2592000}],"findings":[{"code":"held-admin","severity":"warning","fix":["request-release {job}"]}],"clusters":[{"name":"one","partitions":[{"name":"gpu","default":true,"max_time":172800,"gpus":4,"gpu_type":"a100"}],"nodes":[{"names":["g[01-04]"],"cpus":64,"memory":549755813888,"gpus":4,"gpu_vendor":"nvidia"}]}]}');
CREATE TABLE entry(id TEXT NOT NULL, layer INTEGER NOT NULL, keys TEXT NOT NULL, PRIMARY KEY(id, layer));
INSERT INTO entry VALUES('alpha-zebra',1,'{"mode":"own","area":"site","related":["scratch"],"errors":["zebra room is closed"],"keywords":[],"probes":[],"findings":[],"aliases":["zebra"]}');
INSERT INTO entry VALUES('docker',1,'{"mode":"hide","related":[],"errors":[],"keywords":[],"probes":[],"findings":[],"aliases":[]}');
INSERT INTO entry VALUES('scratch',1,'{"mode":"note","related":[],"errors":[],"keywords":[],"probes":[],"findings":[],"aliases":[]}');
CREATE TABLE alias(name TEXT PRIMARY KEY, id TEXT NOT NULL);
INSERT INTO alias VALUES('zebra','alpha-zebra');
CREATE TABLE text(id TEXT NOT NULL, layer INTEGER NOT NULL, lang TEXT NOT NULL, title TEXT, body TEXT, keywords TEXT, phrasings TEXT, PRIMARY KEY(id, layer, lang));
INSERT INTO text VALUES('alpha-zebra',1,'en','Book the zebra room','["group","","",["h","","",["t","Booking",""]],["ol","","1",["group","","",["p","","",["t","Run ",""],["b","","",["t","this",""]],["t",", as ",""],["a","","https://example.org",["t","the rules",""]],["t"," ",""],["i","","",["t","say",""]],["t",":",""]],["pre","{{ssh}} {{login_host}}\n","sh"]]],["variant","","max_time",["group","","",["q","","",["p","","",["t","At most {{max_time}}.",""]]]],["group","","",["ul","","0",["group","","",["p","","",["t","No ",""],["code","limit",""],["t",".",""]]]]]],["table","","",["tr","","",["p","","",["t","Day",""]],["p","","",["t","Open",""]]],["tr","","",["p","","",["t","Monday",""]],["p","","",["t","yes",""]]]]]','','how do I book the zebra room');
INSERT INTO text VALUES('scratch',1,'en',NULL,'["group","","",["p","","",["t","Purged on Fridays.",""]]]','','');
CREATE TABLE off_topic(line TEXT NOT NULL);
INSERT INTO off_topic VALUES('a recipe for soup');
COMMIT;
