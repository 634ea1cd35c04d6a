-- Both formats of wal2json. The answers are those of wal2json 2.5.
create domain weight as numeric(6, 1);
create type "Mood" as enum ('calm');
create table herd (id int, gone int, name varchar(10) not null default 'x', weight weight, wild bool, photo bytea, primary key (id));
alter table herd drop column gone;
create table odd (a float8, b numeric, c "char", d int[], e "Mood", f jsonb, g timestamp(2), h oid, i "Mood"[], j bpchar);
create table whole (a int, b text);
alter table whole replica identity full;
create table large (id int primary key, body text, n int);
alter table large alter body set storage external;
create schema "my zoo";
create table "my zoo"."a.b" (id int);
select slot_name from pg_create_logical_replication_slot('cdc_json', 'wal2json');
--> cdc_json
begin;
insert into herd values (1, E'"A"\\\n\t\x01象', 2.5, true, '\x00ff');
update herd set wild = null;
--> changed 1
update herd set id = 2;
--> changed 1
delete from herd;
--> changed 1
commit;
select data from pg_logical_slot_peek_changes('cdc_json', null, null);
--> {"change":[{"kind":"insert","schema":"public","table":"herd","columnnames":["id","name","weight","wild","photo"],"columntypes":["integer","character varying(10)","weight","boolean","bytea"],"columnvalues":[1,"\"A\"\\\n\t\u0001象","2.5",true,"00ff"]},{"kind":"update","schema":"public","table":"herd","columnnames":["id","name","weight","wild","photo"],"columntypes":["integer","character varying(10)","weight","boolean","bytea"],"columnvalues":[1,"\"A\"\\\n\t\u0001象","2.5",null,"00ff"],"oldkeys":{"keynames":["id"],"keytypes":["integer"],"keyvalues":[1]}},{"kind":"update","schema":"public","table":"herd","columnnames":["id","name","weight","wild","photo"],"columntypes":["integer","character varying(10)","weight","boolean","bytea"],"columnvalues":[2,"\"A\"\\\n\t\u0001象","2.5",null,"00ff"],"oldkeys":{"keynames":["id"],"keytypes":["integer"],"keyvalues":[1]}},{"kind":"delete","schema":"public","table":"herd","oldkeys":{"keynames":["id"],"keytypes":["integer"],"keyvalues":[2]}}]}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '2');
--> {"action":"B"}
--> {"action":"I","schema":"public","table":"herd","columns":[{"name":"id","type":"integer","value":1},{"name":"name","type":"character varying(10)","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","type":"weight","value":"2.5"},{"name":"wild","type":"boolean","value":true},{"name":"photo","type":"bytea","value":"00ff"}]}
--> {"action":"U","schema":"public","table":"herd","columns":[{"name":"id","type":"integer","value":1},{"name":"name","type":"character varying(10)","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","type":"weight","value":"2.5"},{"name":"wild","type":"boolean","value":null},{"name":"photo","type":"bytea","value":"00ff"}],"identity":[{"name":"id","type":"integer","value":1}]}
--> {"action":"U","schema":"public","table":"herd","columns":[{"name":"id","type":"integer","value":2},{"name":"name","type":"character varying(10)","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","type":"weight","value":"2.5"},{"name":"wild","type":"boolean","value":null},{"name":"photo","type":"bytea","value":"00ff"}],"identity":[{"name":"id","type":"integer","value":1}]}
--> {"action":"D","schema":"public","table":"herd","identity":[{"name":"id","type":"integer","value":2}]}
--> {"action":"C"}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'pretty-print', '1');
--> {\n	"change": [\n		{\n			"kind": "insert",\n			"schema": "public",\n			"table": "herd",\n			"columnnames": ["id", "name", "weight", "wild", "photo"],\n			"columntypes": ["integer", "character varying(10)", "weight", "boolean", "bytea"],\n			"columnvalues": [1, "\"A\"\\\n\t\u0001象", "2.5", true, "00ff"]\n		}\n		,{\n			"kind": "update",\n			"schema": "public",\n			"table": "herd",\n			"columnnames": ["id", "name", "weight", "wild", "photo"],\n			"columntypes": ["integer", "character varying(10)", "weight", "boolean", "bytea"],\n			"columnvalues": [1, "\"A\"\\\n\t\u0001象", "2.5", null, "00ff"],\n			"oldkeys": {\n				"keynames": ["id"],\n				"keytypes": ["integer"],\n				"keyvalues": [1]\n			}\n		}\n		,{\n			"kind": "update",\n			"schema": "public",\n			"table": "herd",\n			"columnnames": ["id", "name", "weight", "wild", "photo"],\n			"columntypes": ["integer", "character varying(10)", "weight", "boolean", "bytea"],\n			"columnvalues": [2, "\"A\"\\\n\t\u0001象", "2.5", null, "00ff"],\n			"oldkeys": {\n				"keynames": ["id"],\n				"keytypes": ["integer"],\n				"keyvalues": [1]\n			}\n		}\n		,{\n			"kind": "delete",\n			"schema": "public",\n			"table": "herd",\n			"oldkeys": {\n				"keynames": ["id"],\n				"keytypes": ["integer"],\n				"keyvalues": [2]\n			}\n		}\n	]\n}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '2', 'pretty-print', '1');
--> {"action":"B"}
--> {"action":"I","schema":"public","table":"herd","columns":[{"name":"id","type":"integer","value":1},{"name":"name","type":"character varying(10)","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","type":"weight","value":"2.5"},{"name":"wild","type":"boolean","value":true},{"name":"photo","type":"bytea","value":"00ff"}]}
--> {"action":"U","schema":"public","table":"herd","columns":[{"name":"id","type":"integer","value":1},{"name":"name","type":"character varying(10)","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","type":"weight","value":"2.5"},{"name":"wild","type":"boolean","value":null},{"name":"photo","type":"bytea","value":"00ff"}],"identity":[{"name":"id","type":"integer","value":1}]}
--> {"action":"U","schema":"public","table":"herd","columns":[{"name":"id","type":"integer","value":2},{"name":"name","type":"character varying(10)","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","type":"weight","value":"2.5"},{"name":"wild","type":"boolean","value":null},{"name":"photo","type":"bytea","value":"00ff"}],"identity":[{"name":"id","type":"integer","value":1}]}
--> {"action":"D","schema":"public","table":"herd","identity":[{"name":"id","type":"integer","value":2}]}
--> {"action":"C"}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'write-in-chunks', '1');
--> {"change":[
--> {"kind":"insert","schema":"public","table":"herd","columnnames":["id","name","weight","wild","photo"],"columntypes":["integer","character varying(10)","weight","boolean","bytea"],"columnvalues":[1,"\"A\"\\\n\t\u0001象","2.5",true,"00ff"]}
--> ,{"kind":"update","schema":"public","table":"herd","columnnames":["id","name","weight","wild","photo"],"columntypes":["integer","character varying(10)","weight","boolean","bytea"],"columnvalues":[1,"\"A\"\\\n\t\u0001象","2.5",null,"00ff"],"oldkeys":{"keynames":["id"],"keytypes":["integer"],"keyvalues":[1]}}
--> ,{"kind":"update","schema":"public","table":"herd","columnnames":["id","name","weight","wild","photo"],"columntypes":["integer","character varying(10)","weight","boolean","bytea"],"columnvalues":[2,"\"A\"\\\n\t\u0001象","2.5",null,"00ff"],"oldkeys":{"keynames":["id"],"keytypes":["integer"],"keyvalues":[1]}}
--> ,{"kind":"delete","schema":"public","table":"herd","oldkeys":{"keynames":["id"],"keytypes":["integer"],"keyvalues":[2]}}
--> ]}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'write-in-chunks', '1', 'pretty-print', '1');
--> {\n	"change": [
--> 		{\n			"kind": "insert",\n			"schema": "public",\n			"table": "herd",\n			"columnnames": ["id", "name", "weight", "wild", "photo"],\n			"columntypes": ["integer", "character varying(10)", "weight", "boolean", "bytea"],\n			"columnvalues": [1, "\"A\"\\\n\t\u0001象", "2.5", true, "00ff"]\n		}
--> 		,{\n			"kind": "update",\n			"schema": "public",\n			"table": "herd",\n			"columnnames": ["id", "name", "weight", "wild", "photo"],\n			"columntypes": ["integer", "character varying(10)", "weight", "boolean", "bytea"],\n			"columnvalues": [1, "\"A\"\\\n\t\u0001象", "2.5", null, "00ff"],\n			"oldkeys": {\n				"keynames": ["id"],\n				"keytypes": ["integer"],\n				"keyvalues": [1]\n			}\n		}
--> 		,{\n			"kind": "update",\n			"schema": "public",\n			"table": "herd",\n			"columnnames": ["id", "name", "weight", "wild", "photo"],\n			"columntypes": ["integer", "character varying(10)", "weight", "boolean", "bytea"],\n			"columnvalues": [2, "\"A\"\\\n\t\u0001象", "2.5", null, "00ff"],\n			"oldkeys": {\n				"keynames": ["id"],\n				"keytypes": ["integer"],\n				"keyvalues": [1]\n			}\n		}
--> 		,{\n			"kind": "delete",\n			"schema": "public",\n			"table": "herd",\n			"oldkeys": {\n				"keynames": ["id"],\n				"keytypes": ["integer"],\n				"keyvalues": [2]\n			}\n		}
--> 	]\n}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'include-pk', '1');
--> {"change":[{"kind":"insert","schema":"public","table":"herd","columnnames":["id","name","weight","wild","photo"],"columntypes":["integer","character varying(10)","weight","boolean","bytea"],"columnvalues":[1,"\"A\"\\\n\t\u0001象","2.5",true,"00ff"],"pk":{"pknames":["id"],"pktypes":["integer"]}},{"kind":"update","schema":"public","table":"herd","columnnames":["id","name","weight","wild","photo"],"columntypes":["integer","character varying(10)","weight","boolean","bytea"],"columnvalues":[1,"\"A\"\\\n\t\u0001象","2.5",null,"00ff"],"pk":{"pknames":["id"],"pktypes":["integer"]},"oldkeys":{"keynames":["id"],"keytypes":["integer"],"keyvalues":[1]}},{"kind":"update","schema":"public","table":"herd","columnnames":["id","name","weight","wild","photo"],"columntypes":["integer","character varying(10)","weight","boolean","bytea"],"columnvalues":[2,"\"A\"\\\n\t\u0001象","2.5",null,"00ff"],"pk":{"pknames":["id"],"pktypes":["integer"]},"oldkeys":{"keynames":["id"],"keytypes":["integer"],"keyvalues":[1]}},{"kind":"delete","schema":"public","table":"herd","pk":{"pknames":["id"],"pktypes":["integer"]},"oldkeys":{"keynames":["id"],"keytypes":["integer"],"keyvalues":[2]}}]}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '2', 'include-pk', '1');
--> {"action":"B"}
--> {"action":"I","schema":"public","table":"herd","columns":[{"name":"id","type":"integer","value":1},{"name":"name","type":"character varying(10)","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","type":"weight","value":"2.5"},{"name":"wild","type":"boolean","value":true},{"name":"photo","type":"bytea","value":"00ff"}],"pk":[{"name":"id","type":"integer"}]}
--> {"action":"U","schema":"public","table":"herd","columns":[{"name":"id","type":"integer","value":1},{"name":"name","type":"character varying(10)","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","type":"weight","value":"2.5"},{"name":"wild","type":"boolean","value":null},{"name":"photo","type":"bytea","value":"00ff"}],"identity":[{"name":"id","type":"integer","value":1}],"pk":[{"name":"id","type":"integer"}]}
--> {"action":"U","schema":"public","table":"herd","columns":[{"name":"id","type":"integer","value":2},{"name":"name","type":"character varying(10)","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","type":"weight","value":"2.5"},{"name":"wild","type":"boolean","value":null},{"name":"photo","type":"bytea","value":"00ff"}],"identity":[{"name":"id","type":"integer","value":1}],"pk":[{"name":"id","type":"integer"}]}
--> {"action":"D","schema":"public","table":"herd","identity":[{"name":"id","type":"integer","value":2}],"pk":[{"name":"id","type":"integer"}]}
--> {"action":"C"}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'include-pk', '1', 'pretty-print', '1');
--> {\n	"change": [\n		{\n			"kind": "insert",\n			"schema": "public",\n			"table": "herd",\n			"columnnames": ["id", "name", "weight", "wild", "photo"],\n			"columntypes": ["integer", "character varying(10)", "weight", "boolean", "bytea"],\n			"columnvalues": [1, "\"A\"\\\n\t\u0001象", "2.5", true, "00ff"],\n			"pk": {\n				"pknames": ["id"],\n				"pktypes": ["integer"]\n			}\n		}\n		,{\n			"kind": "update",\n			"schema": "public",\n			"table": "herd",\n			"columnnames": ["id", "name", "weight", "wild", "photo"],\n			"columntypes": ["integer", "character varying(10)", "weight", "boolean", "bytea"],\n			"columnvalues": [1, "\"A\"\\\n\t\u0001象", "2.5", null, "00ff"],\n			"pk": {\n				"pknames": ["id"],\n				"pktypes": ["integer"]\n			},\n			"oldkeys": {\n				"keynames": ["id"],\n				"keytypes": ["integer"],\n				"keyvalues": [1]\n			}\n		}\n		,{\n			"kind": "update",\n			"schema": "public",\n			"table": "herd",\n			"columnnames": ["id", "name", "weight", "wild", "photo"],\n			"columntypes": ["integer", "character varying(10)", "weight", "boolean", "bytea"],\n			"columnvalues": [2, "\"A\"\\\n\t\u0001象", "2.5", null, "00ff"],\n			"pk": {\n				"pknames": ["id"],\n				"pktypes": ["integer"]\n			},\n			"oldkeys": {\n				"keynames": ["id"],\n				"keytypes": ["integer"],\n				"keyvalues": [1]\n			}\n		}\n		,{\n			"kind": "delete",\n			"schema": "public",\n			"table": "herd",\n			"pk": {\n				"pknames": ["id"],\n				"pktypes": ["integer"]\n			},\n			"oldkeys": {\n				"keynames": ["id"],\n				"keytypes": ["integer"],\n				"keyvalues": [2]\n			}\n		}\n	]\n}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'include-types', '0', 'include-schemas', '0', 'include-pk', '1');
--> {"change":[{"kind":"insert","table":"herd","columnnames":["id","name","weight","wild","photo"],"columnvalues":[1,"\"A\"\\\n\t\u0001象","2.5",true,"00ff"],"pk":{"pknames":["id"],"pktypes":[]}},{"kind":"update","table":"herd","columnnames":["id","name","weight","wild","photo"],"columnvalues":[1,"\"A\"\\\n\t\u0001象","2.5",null,"00ff"],"pk":{"pknames":["id"],"pktypes":[]},"oldkeys":{"keynames":["id"],"keyvalues":[1]}},{"kind":"update","table":"herd","columnnames":["id","name","weight","wild","photo"],"columnvalues":[2,"\"A\"\\\n\t\u0001象","2.5",null,"00ff"],"pk":{"pknames":["id"],"pktypes":[]},"oldkeys":{"keynames":["id"],"keyvalues":[1]}},{"kind":"delete","table":"herd","pk":{"pknames":["id"],"pktypes":[]},"oldkeys":{"keynames":["id"],"keyvalues":[2]}}]}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '2', 'include-types', '0', 'include-schemas', '0', 'include-pk', '1');
--> {"action":"B"}
--> {"action":"I","table":"herd","columns":[{"name":"id","value":1},{"name":"name","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","value":"2.5"},{"name":"wild","value":true},{"name":"photo","value":"00ff"}],"pk":[{"name":"id"}]}
--> {"action":"U","table":"herd","columns":[{"name":"id","value":1},{"name":"name","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","value":"2.5"},{"name":"wild","value":null},{"name":"photo","value":"00ff"}],"identity":[{"name":"id","value":1}],"pk":[{"name":"id"}]}
--> {"action":"U","table":"herd","columns":[{"name":"id","value":2},{"name":"name","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","value":"2.5"},{"name":"wild","value":null},{"name":"photo","value":"00ff"}],"identity":[{"name":"id","value":1}],"pk":[{"name":"id"}]}
--> {"action":"D","table":"herd","identity":[{"name":"id","value":2}],"pk":[{"name":"id"}]}
--> {"action":"C"}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'include-typmod', '0', 'include-pk', '1');
--> {"change":[{"kind":"insert","schema":"public","table":"herd","columnnames":["id","name","weight","wild","photo"],"columntypes":["int4","varchar","weight","bool","bytea"],"columnvalues":[1,"\"A\"\\\n\t\u0001象","2.5",true,"00ff"],"pk":{"pknames":["id"],"pktypes":["int4"]}},{"kind":"update","schema":"public","table":"herd","columnnames":["id","name","weight","wild","photo"],"columntypes":["int4","varchar","weight","bool","bytea"],"columnvalues":[1,"\"A\"\\\n\t\u0001象","2.5",null,"00ff"],"pk":{"pknames":["id"],"pktypes":["int4"]},"oldkeys":{"keynames":["id"],"keytypes":["int4"],"keyvalues":[1]}},{"kind":"update","schema":"public","table":"herd","columnnames":["id","name","weight","wild","photo"],"columntypes":["int4","varchar","weight","bool","bytea"],"columnvalues":[2,"\"A\"\\\n\t\u0001象","2.5",null,"00ff"],"pk":{"pknames":["id"],"pktypes":["int4"]},"oldkeys":{"keynames":["id"],"keytypes":["int4"],"keyvalues":[1]}},{"kind":"delete","schema":"public","table":"herd","pk":{"pknames":["id"],"pktypes":["int4"]},"oldkeys":{"keynames":["id"],"keytypes":["int4"],"keyvalues":[2]}}]}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '2', 'include-typmod', '0', 'include-pk', '1');
--> {"action":"B"}
--> {"action":"I","schema":"public","table":"herd","columns":[{"name":"id","type":"integer","value":1},{"name":"name","type":"character varying(10)","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","type":"weight","value":"2.5"},{"name":"wild","type":"boolean","value":true},{"name":"photo","type":"bytea","value":"00ff"}],"pk":[{"name":"id","type":"integer"}]}
--> {"action":"U","schema":"public","table":"herd","columns":[{"name":"id","type":"integer","value":1},{"name":"name","type":"character varying(10)","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","type":"weight","value":"2.5"},{"name":"wild","type":"boolean","value":null},{"name":"photo","type":"bytea","value":"00ff"}],"identity":[{"name":"id","type":"integer","value":1}],"pk":[{"name":"id","type":"integer"}]}
--> {"action":"U","schema":"public","table":"herd","columns":[{"name":"id","type":"integer","value":2},{"name":"name","type":"character varying(10)","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","type":"weight","value":"2.5"},{"name":"wild","type":"boolean","value":null},{"name":"photo","type":"bytea","value":"00ff"}],"identity":[{"name":"id","type":"integer","value":1}],"pk":[{"name":"id","type":"integer"}]}
--> {"action":"D","schema":"public","table":"herd","identity":[{"name":"id","type":"integer","value":2}],"pk":[{"name":"id","type":"integer"}]}
--> {"action":"C"}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'include-domain-data-type', '1', 'actions', 'insert');
--> {"change":[{"kind":"insert","schema":"public","table":"herd","columnnames":["id","name","weight","wild","photo"],"columntypes":["integer","character varying(10)","numeric(6,1)","boolean","bytea"],"columnvalues":[1,"\"A\"\\\n\t\u0001象",2.5,true,"00ff"]}]}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '2', 'include-domain-data-type', '1', 'actions', 'insert');
--> {"action":"B"}
--> {"action":"I","schema":"public","table":"herd","columns":[{"name":"id","type":"integer","value":1},{"name":"name","type":"character varying(10)","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","type":"numeric(6,1)","value":"2.5"},{"name":"wild","type":"boolean","value":true},{"name":"photo","type":"bytea","value":"00ff"}]}
--> {"action":"C"}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'include-domain-data-type', '1', 'include-typmod', '0', 'actions', 'insert');
--> {"change":[{"kind":"insert","schema":"public","table":"herd","columnnames":["id","name","weight","wild","photo"],"columntypes":["int4","varchar","numeric","bool","bytea"],"columnvalues":[1,"\"A\"\\\n\t\u0001象",2.5,true,"00ff"]}]}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '2', 'include-domain-data-type', '1', 'include-typmod', '0', 'actions', 'insert');
--> {"action":"B"}
--> {"action":"I","schema":"public","table":"herd","columns":[{"name":"id","type":"integer","value":1},{"name":"name","type":"character varying(10)","value":"\"A\"\\\n\t\u0001象"},{"name":"weight","type":"numeric(6,1)","value":"2.5"},{"name":"wild","type":"boolean","value":true},{"name":"photo","type":"bytea","value":"00ff"}]}
--> {"action":"C"}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'include-column-positions', '1', 'include-not-null', '1', 'include-default', '1', 'actions', 'update', 'include-origin', '1');
--> {"origin":0,"change":[{"kind":"update","schema":"public","table":"herd","columnnames":["id","name","weight","wild","photo"],"columntypes":["integer","character varying(10)","weight","boolean","bytea"],"columnpositions":[1,3,4,5,6],"columnoptionals":[false,false,true,true,true],"columndefaults":[null,"'x'::character varying",null,null,null],"columnvalues":[1,"\"A\"\\\n\t\u0001象","2.5",null,"00ff"],"oldkeys":{"keynames":["id"],"keytypes":["integer"],"keyvalues":[1]}},{"kind":"update","schema":"public","table":"herd","columnnames":["id","name","weight","wild","photo"],"columntypes":["integer","character varying(10)","weight","boolean","bytea"],"columnpositions":[1,3,4,5,6],"columnoptionals":[false,false,true,true,true],"columndefaults":[null,"'x'::character varying",null,null,null],"columnvalues":[2,"\"A\"\\\n\t\u0001象","2.5",null,"00ff"],"oldkeys":{"keynames":["id"],"keytypes":["integer"],"keyvalues":[1]}}]}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '2', 'include-column-positions', '1', 'include-not-null', '1', 'include-default', '1', 'actions', 'update', 'include-origin', '1');
--> {"action":"B","origin":0}
--> {"action":"U","origin":0,"schema":"public","table":"herd","columns":[{"name":"id","type":"integer","value":1,"optional":false,"position":1,"default":null},{"name":"name","type":"character varying(10)","value":"\"A\"\\\n\t\u0001象","optional":false,"position":3,"default":"'x'::character varying"},{"name":"weight","type":"weight","value":"2.5","optional":true,"position":4,"default":null},{"name":"wild","type":"boolean","value":null,"optional":true,"position":5,"default":null},{"name":"photo","type":"bytea","value":"00ff","optional":true,"position":6,"default":null}],"identity":[{"name":"id","type":"integer","value":1}]}
--> {"action":"U","origin":0,"schema":"public","table":"herd","columns":[{"name":"id","type":"integer","value":2,"optional":false,"position":1,"default":null},{"name":"name","type":"character varying(10)","value":"\"A\"\\\n\t\u0001象","optional":false,"position":3,"default":"'x'::character varying"},{"name":"weight","type":"weight","value":"2.5","optional":true,"position":4,"default":null},{"name":"wild","type":"boolean","value":null,"optional":true,"position":5,"default":null},{"name":"photo","type":"bytea","value":"00ff","optional":true,"position":6,"default":null}],"identity":[{"name":"id","type":"integer","value":1}]}
--> {"action":"C","origin":0}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'include-type-oids', '1', 'include-pk', '1', 'actions', 'delete');
--> {"change":[{"kind":"delete","schema":"public","table":"herd","pk":{"pknames":["id"],"pktypes":["integer"]},"oldkeys":{"keynames":["id"],"keytypes":["integer"],"keytypeoids":[23],"keyvalues":[2]}}]}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '2', 'include-type-oids', '1', 'include-pk', '1', 'actions', 'delete');
--> {"action":"B"}
--> {"action":"D","schema":"public","table":"herd","identity":[{"name":"id","type":"integer","typeoid":23,"value":2}],"pk":[{"name":"id","type":"integer","typeoid":23}]}
--> {"action":"C"}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '2', 'include-transaction', '0', 'actions', 'delete');
--> {"action":"D","schema":"public","table":"herd","identity":[{"name":"id","type":"integer","value":2}]}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '3');
--> ERROR 0A000
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'no-such', '1');
--> ERROR 22023
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'actions', 'upsert');
--> ERROR 22023
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'add-tables', 'herd');
--> ERROR 42602
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'include-pk', 'maybe');
--> ERROR 22023
select count(*) from pg_logical_slot_get_changes('cdc_json', null, null);
--> 1
begin;
insert into odd values ('NaN', '-Infinity', 'c', '{1,NULL}', 'calm', '{"a": "b"}', '2026-01-01', 7, '{calm}', 'p '), (1e300, -0.50, null, null, null, null, null, null, null, null);
update odd set h = 8 where h = 7;
--> changed 1
delete from odd where h = 8;
--> changed 1
insert into whole values (1, null);
update whole set a = 2;
--> changed 1
delete from whole;
--> changed 1
insert into "my zoo"."a.b" values (1);
truncate whole, odd;
commit;
select data from pg_logical_slot_peek_changes('cdc_json', null, null);
--> NOTICE 01000 table "odd" without primary key or replica identity is nothing
--> NOTICE 01000 table "odd" without primary key or replica identity is nothing
--> {"change":[{"kind":"insert","schema":"public","table":"odd","columnnames":["a","b","c","d","e","f","g","h","i","j"],"columntypes":["double precision","numeric","char","integer[]","Mood","jsonb","timestamp(2) without time zone","oid","\"Mood\"[]","bpchar"],"columnvalues":[null,null,"c","{1,NULL}","calm","{\"a\": \"b\"}","2026-01-01 00:00:00",7,"{calm}","p "]},{"kind":"insert","schema":"public","table":"odd","columnnames":["a","b","c","d","e","f","g","h","i","j"],"columntypes":["double precision","numeric","char","integer[]","Mood","jsonb","timestamp(2) without time zone","oid","\"Mood\"[]","bpchar"],"columnvalues":[1e+300,-0.50,null,null,null,null,null,null,null,null]},{"kind":"insert","schema":"public","table":"whole","columnnames":["a","b"],"columntypes":["integer","text"],"columnvalues":[1,null]},{"kind":"update","schema":"public","table":"whole","columnnames":["a","b"],"columntypes":["integer","text"],"columnvalues":[2,null],"oldkeys":{"keynames":["a"],"keytypes":["integer"],"keyvalues":[1]}},{"kind":"delete","schema":"public","table":"whole","oldkeys":{"keynames":["a"],"keytypes":["integer"],"keyvalues":[2]}},{"kind":"insert","schema":"my zoo","table":"a.b","columnnames":["id"],"columntypes":["integer"],"columnvalues":[1]}]}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '2');
--> NOTICE 01000 no tuple identifier for UPDATE in table "public"."odd"
--> NOTICE 01000 no tuple identifier for DELETE in table "public"."odd"
--> {"action":"B"}
--> {"action":"I","schema":"public","table":"odd","columns":[{"name":"a","type":"double precision","value":null},{"name":"b","type":"numeric","value":null},{"name":"c","type":"char","value":"c"},{"name":"d","type":"integer[]","value":"{1,NULL}"},{"name":"e","type":"Mood","value":"calm"},{"name":"f","type":"jsonb","value":"{\"a\": \"b\"}"},{"name":"g","type":"timestamp(2) without time zone","value":"2026-01-01 00:00:00"},{"name":"h","type":"oid","value":7},{"name":"i","type":"\"Mood\"[]","value":"{calm}"},{"name":"j","type":"bpchar","value":"p "}]}
--> {"action":"I","schema":"public","table":"odd","columns":[{"name":"a","type":"double precision","value":1e+300},{"name":"b","type":"numeric","value":-0.50},{"name":"c","type":"char","value":null},{"name":"d","type":"integer[]","value":null},{"name":"e","type":"Mood","value":null},{"name":"f","type":"jsonb","value":null},{"name":"g","type":"timestamp(2) without time zone","value":null},{"name":"h","type":"oid","value":null},{"name":"i","type":"\"Mood\"[]","value":null},{"name":"j","type":"bpchar","value":null}]}
--> {"action":"I","schema":"public","table":"whole","columns":[{"name":"a","type":"integer","value":1},{"name":"b","type":"text","value":null}]}
--> {"action":"U","schema":"public","table":"whole","columns":[{"name":"a","type":"integer","value":2},{"name":"b","type":"text","value":null}],"identity":[{"name":"a","type":"integer","value":1},{"name":"b","type":"text","value":null}]}
--> {"action":"D","schema":"public","table":"whole","identity":[{"name":"a","type":"integer","value":2},{"name":"b","type":"text","value":null}]}
--> {"action":"I","schema":"my zoo","table":"a.b","columns":[{"name":"id","type":"integer","value":1}]}
--> {"action":"T","schema":"public","table":"whole"}
--> {"action":"T","schema":"public","table":"odd"}
--> {"action":"C"}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'add-tables', 'my\ zoo.a\.b, *.whole', 'filter-tables', 'public.*');
--> {"change":[{"kind":"insert","schema":"my zoo","table":"a.b","columnnames":["id"],"columntypes":["integer"],"columnvalues":[1]}]}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '2', 'add-tables', 'my\ zoo.a\.b, *.whole', 'filter-tables', 'public.*');
--> {"action":"B"}
--> {"action":"I","schema":"my zoo","table":"a.b","columns":[{"name":"id","type":"integer","value":1}]}
--> {"action":"C"}
select count(*) from pg_logical_slot_get_changes('cdc_json', null, null);
--> NOTICE 01000 table "odd" without primary key or replica identity is nothing
--> NOTICE 01000 table "odd" without primary key or replica identity is nothing
--> 1
insert into large values (1, repeat('x', 5000), 1);
select count(*) from pg_logical_slot_get_changes('cdc_json', null, null);
--> 1
update large set n = 2;
--> changed 1
select data from pg_logical_slot_peek_changes('cdc_json', null, null);
--> {"change":[{"kind":"update","schema":"public","table":"large","columnnames":["id","n"],"columntypes":["integer","integer"],"columnvalues":[1,2],"oldkeys":{"keynames":["id"],"keytypes":["integer"],"keyvalues":[1]}}]}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '2');
--> {"action":"B"}
--> {"action":"U","schema":"public","table":"large","columns":[{"name":"id","type":"integer","value":1},{"name":"n","type":"integer","value":2}],"identity":[{"name":"id","type":"integer","value":1}]}
--> {"action":"C"}
select count(*) from pg_logical_slot_get_changes('cdc_json', null, null);
--> 1
select pg_logical_emit_message(false, 'out', 'a "b"') is not null, pg_logical_emit_message(true, 'in', 'c') is not null;
--> t|t
select data from pg_logical_slot_peek_changes('cdc_json', null, null);
--> {"change":[{"kind":"message","transactional":false,"prefix":"out","content":"a \"b\""}]}
--> {"change":[{"kind":"message","transactional":true,"prefix":"in","content":"c"}]}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '2');
--> {"action":"M","transactional":false,"prefix":"out","content":"a \"b\""}
--> {"action":"B"}
--> {"action":"M","transactional":true,"prefix":"in","content":"c"}
--> {"action":"C"}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'pretty-print', '1');
--> {\n	"change": [\n		{\n			"kind": "message",\n			"transactional": false,\n			"prefix": "out",\n			"content": "a \"b\""\n		}\n	]\n}
--> {\n	"change": [\n		{\n			"kind": "message",\n			"transactional": true,\n			"prefix": "in",\n			"content": "c"\n		}\n	]\n}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'pretty-print', '1', 'write-in-chunks', '1');
--> {\n	"change": [\n		{\n			"kind": "message",\n			"transactional": false,\n			"prefix": "out",\n			"content": "a \"b\""\n		}\n	]\n}
--> {\n	"change": [
--> 		{\n			"kind": "message",\n			"transactional": true,\n			"prefix": "in",\n			"content": "c"\n		}
--> 	]\n}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'filter-msg-prefixes', 'out');
--> {"change":[{"kind":"message","transactional":true,"prefix":"in","content":"c"}]}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '2', 'filter-msg-prefixes', 'out');
--> {"action":"B"}
--> {"action":"M","transactional":true,"prefix":"in","content":"c"}
--> {"action":"C"}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'add-msg-prefixes', 'out, other');
--> {"change":[{"kind":"message","transactional":false,"prefix":"out","content":"a \"b\""}]}
--> {"change":[]}
select data from pg_logical_slot_peek_changes('cdc_json', null, null, 'format-version', '2', 'add-msg-prefixes', 'out, other');
--> {"action":"M","transactional":false,"prefix":"out","content":"a \"b\""}
--> {"action":"B"}
--> {"action":"C"}
select pg_drop_replication_slot('cdc_json');
-->
