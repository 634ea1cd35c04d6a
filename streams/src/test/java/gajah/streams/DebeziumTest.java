package gajah.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Debezium, in Kafka Connect, feeds a topic for each of Gajah's tables. */
final class DebeziumTest {
    private static final String UNCHANGED = "__debezium_unavailable_value";
    private static final String TOPIC_PREFIX = "gajah.public.";
    private static final List<String> TABLES = List.of("accounts", "ledger");

    private final ObjectMapper json = new ObjectMapper();

    /** By table and id: each row's values, in the order of its columns. */
    private final Map<String, Map<Long, List<String>>> rebuilt = new HashMap<>();

    @Test
    void theTopicsRebuildTheTablesThoughGajahIsKilled(@TempDir Path directory) throws Exception {
        try (Kafka kafka = new Kafka(directory);
                Publisher gajah = new Publisher(directory)) {
            gajah.site.run(Writers.TABLES, Writers.FILL);
            String settings = Files.readString(Examples.path("debezium.properties")) + """
                    database.port=%d
                    retriable.restart.connector.wait.ms=500
                    slot.retry.delay.ms=200
                    status.update.interval.ms=200
                    poll.interval.ms=50
                    """.formatted(gajah.port);
            try (Jvm connect = kafka.connect(settings)) {
                Patience.until(
                        connect::output,
                        () -> assertThat(gajah.site.column(
                                        "select 1 from pg_stat_activity where application_name like 'Debezium%'"))
                                .isNotEmpty());
                try (Writers writers = new Writers(gajah.site)) {
                    for (int kills = 0; kills < Integer.getInteger("kills", 3); kills++) {
                        gajah.awaitProgress("debezium", connect::output);
                        gajah.killAndRestart();
                    }
                    gajah.awaitProgress("debezium", connect::output);
                }
                expectEqual(gajah.site, kafka, connect);
            }
        }
    }

    private void expectEqual(Site gajah, Kafka kafka, Jvm connect) throws Exception {
        try (KafkaConsumer<String, String> consumer = kafka.consumer()) {
            consumer.assign(TABLES.stream()
                    .map(table -> new TopicPartition(TOPIC_PREFIX + table, 0))
                    .toList());
            List<String> accounts = gajah.column(
                    "select concat_ws('|', id, balance, coalesce(story, 'null')) from accounts order by id");
            List<String> ledger = gajah.column("select id || '|' || amount from ledger order by id");
            assertThat(ledger).isNotEmpty();
            Patience.until(connect::output, () -> {
                ConsumerRecords<String, String> batch;
                do {
                    batch = consumer.poll(Duration.ofMillis(200));
                    for (ConsumerRecord<String, String> event : batch) {
                        apply(event);
                    }
                } while (!batch.isEmpty());
                assertThat(rows("accounts").equals(accounts))
                        .as("accounts are equal")
                        .isTrue();
                assertThat(rows("ledger")).isEqualTo(ledger);
            });
        }
    }

    private List<String> rows(String table) {
        return rebuilt.getOrDefault(TOPIC_PREFIX + table, Map.of()).values().stream()
                .map(row -> String.join("|", row))
                .toList();
    }

    private void apply(ConsumerRecord<String, String> event) throws IOException {
        Map<Long, List<String>> table = rebuilt.computeIfAbsent(event.topic(), topic -> new TreeMap<>());
        long id = json.readTree(event.key()).get("id").asLong();
        JsonNode after =
                event.value() == null ? null : json.readTree(event.value()).get("after");
        if (after == null || after.isNull()) {
            table.remove(id);
            return;
        }
        List<String> row = new ArrayList<>();
        for (JsonNode value : after) {
            row.add(value.asText().equals(UNCHANGED) ? table.get(id).get(row.size()) : value.asText());
        }
        table.put(id, row);
    }
}
