package gajah.streams;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;

/** One KRaft broker, and a Connect worker beside it, on loopback. */
final class Kafka implements AutoCloseable {
    private final Path directory;
    private final String address = "127.0.0.1:" + Jvm.freePort();
    private final Jvm broker;

    Kafka(Path directory) throws IOException {
        this.directory = directory;
        Path settings = Files.writeString(directory.resolve("broker.properties"), """
                process.roles=broker,controller
                node.id=1
                listeners=PLAINTEXT://%s,CONTROLLER://127.0.0.1:%d
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@127.0.0.1:%<d
                log.dirs=%s
                log.cleaner.dedupe.buffer.size=2097152
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                """.formatted(
                        address, Jvm.freePort(), directory.resolve("kafka")));
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        String[] format = {"format", "-t", Uuid.randomUuid().toString(), "-c", settings.toString()};
        if (StorageTool.execute(format, new PrintStream(said, true, StandardCharsets.UTF_8)) != 0) {
            throw new IOException(said.toString(StandardCharsets.UTF_8));
        }
        broker = new Jvm(directory.resolve("broker.log"), "kafka.Kafka", settings);
    }

    Jvm connect(String connectorSettings) throws IOException {
        Path worker = Files.writeString(
                directory.resolve("worker.properties"), """
                bootstrap.servers=%s
                listeners=http://127.0.0.1:0
                key.converter=org.apache.kafka.connect.json.JsonConverter
                value.converter=org.apache.kafka.connect.json.JsonConverter
                key.converter.schemas.enable=false
                value.converter.schemas.enable=false
                offset.storage.file.filename=%s
                offset.flush.interval.ms=300
                plugin.discovery=service_load
                enable.metrics.push=false
                producer.enable.metrics.push=false
                admin.enable.metrics.push=false
                """.formatted(address, directory.resolve("offsets")));
        Path connector = Files.writeString(directory.resolve("connector.properties"), connectorSettings);
        return new Jvm(
                directory.resolve("connect.log"), "org.apache.kafka.connect.cli.ConnectStandalone", worker, connector);
    }

    KafkaConsumer<String, String> consumer() {
        return new KafkaConsumer<>(
                Map.of("bootstrap.servers", address, "auto.offset.reset", "earliest", "enable.metrics.push", false),
                new StringDeserializer(),
                new StringDeserializer());
    }

    @Override
    public void close() {
        broker.close();
    }
}
