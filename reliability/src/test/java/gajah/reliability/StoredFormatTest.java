package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.sql.session.Engine;
import gajah.storage.file.FaultyFileSystem;
import gajah.storage.file.RandomFile;
import gajah.storage.file.ReservingFileSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

/**
 * Opens a directory that an earlier build left in a crash. If this fails, a stored format has changed: undo that, or
 * raise the format's version and write the directory anew with {@code -DrewriteStoredDirectory=true}.
 */
class StoredFormatTest {
    private static final Path ARCHIVE = Path.of("src/test/resources/stored-directory.zip");
    private static final Map<String, String> SETTINGS = Map.of("max_wal_size", "2MB", "max_prepared_transactions", "1");

    private static final String BEFORE_CHECKPOINT = """
            create role keeper;
            create type mood as enum ('calm', 'cross');
            create table herd (id serial primary key, name text collate "C" not null, mood mood, tonnes numeric check (tonnes > 0),
                born timestamptz, tags text[], facts jsonb, story text);
            create index on herd (lower(name) desc, born);
            create index on herd using gin (tags);
            create table meal (elephant int references herd, day date) partition by range (day);
            create table meal_2020 partition of meal for values from ('2020-01-01') to ('2021-01-01');
            create view heavy as select name from herd where tonnes > 2;
            create function shout() returns trigger language plpgsql as 'begin new.name := upper(new.name); return new; end';
            create trigger shout before insert on herd for each row execute function shout();
            grant select on heavy to keeper;
            insert into herd (name, mood, tonnes, born, tags, facts, story) values
                ('Ayu', 'calm', 2.80, '2001-02-03 04:05:06+00', '{a,b}', '{"tusks": [1, 2]}', repeat('long ', 2000)),
                ('Bima', 'cross', 1.5, null, '{b}', null, (select string_agg(md5(i::text), '') from generate_series(1, 200) i))""";

    private static final String AFTER_CHECKPOINT = """
            begin;
            insert into meal values (1, '2020-05-06');
            savepoint s; delete from herd where id = 2; rollback to s;
            alter table herd add column age int default 7;
            update herd set tonnes = 3 where id = 2;
            commit;
            begin; insert into herd (name) values ('Citra'); prepare transaction 'third'""";

    @Test
    void aStoredDirectoryRecoversWithItsRowsIndexesAndSlot() throws IOException {
        if (Boolean.getBoolean("rewriteStoredDirectory")) {
            store(crashedDirectory());
        }
        try (Engine engine = Client.open(load(), SETTINGS);
                Client client = new Client(engine)) {
            client.run("set timezone = 'UTC'; set datestyle = iso");
            client.run("commit prepared 'third'");
            assertThat(
                            client.run(
                                    "select id, name, mood, tonnes, born, tags, facts, length(story), age from herd order by id"))
                    .containsExactly(
                            "1|AYU|calm|2.80|2001-02-03 04:05:06+00|{a,b}|{\"tusks\": [1, 2]}|10000|7",
                            "2|BIMA|cross|3||{b}||6400|7",
                            "3|CITRA|||||||7");
            assertThat(
                            client.run(
                                    "select left(data, 60) from pg_logical_slot_get_changes('feed', null, null) where data like 'table%'"))
                    .containsExactly(
                            "table public.meal_2020: INSERT: elephant[integer]:1 day[date",
                            "table public.herd: UPDATE: id[integer]:2 name[text]:'BIMA' m",
                            "table public.herd: INSERT: id[integer]:3 name[text]:'CITRA' ");
            assertThat(client.problems()).isEmpty();
            assertThat(client.run("insert into herd (name) values ('Dewi') returning id > 3, name"))
                    .containsExactly("t|DEWI");
            assertThat(client.run("table meal; set role keeper; select * from heavy order by 1"))
                    .containsExactly("1|2020-05-06", "AYU", "BIMA");
        }
    }

    private static FaultyFileSystem crashedDirectory() {
        FaultyFileSystem disk = new FaultyFileSystem();
        try (Engine engine = Client.open(disk, SETTINGS);
                Client client = new Client(engine)) {
            client.run(BEFORE_CHECKPOINT);
            client.run("select pg_create_logical_replication_slot('feed', 'test_decoding')");
            client.run("checkpoint");
            client.run(AFTER_CHECKPOINT);
            engine.storage().abandon();
        }
        disk.delete(ReservingFileSystem.RESERVE);
        return disk;
    }

    private static void store(FaultyFileSystem disk) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(ARCHIVE))) {
            for (String name : disk.list("")) {
                for (String path : disk.isFile(name)
                        ? List.of(name)
                        : disk.list(name).stream()
                                .map(inner -> name + "/" + inner)
                                .toList()) {
                    zip.putNextEntry(new ZipEntry(path));
                    try (RandomFile file = disk.open(path)) {
                        byte[] bytes = new byte[(int) file.size()];
                        zip.write(bytes, 0, file.read(0, bytes, 0, bytes.length));
                    }
                }
            }
        }
    }

    private static FaultyFileSystem load() throws IOException {
        FaultyFileSystem disk = new FaultyFileSystem();
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(ARCHIVE))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                byte[] bytes = zip.readAllBytes();
                try (RandomFile file = disk.open(entry.getName())) {
                    file.write(0, bytes, 0, bytes.length);
                }
            }
        }
        return disk;
    }
}
