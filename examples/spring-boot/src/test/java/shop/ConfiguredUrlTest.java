package shop;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.jdbc.Gajah;
import gajah.jdbc.GajahPort;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** The application as it is deployed: Spring Boot makes the pool from a URL, migrates, and validates the entities. */
@Isolated
class ConfiguredUrlTest {
    @Test
    void runsEmbeddedAndThenOverTheWire() throws SQLException {
        try (Gajah database = Gajah.at("jdbc:gajah:mem:shop");
                GajahPort port = database.listen(0)) {
            assertThat(buyOnce("jdbc:gajah:mem:shop", "gajah.jdbc.GajahDriver")).isEqualTo(1);
            assertThat(buyOnce(port.jdbcUrl(), "org.postgresql.Driver")).isEqualTo(2);
        }
    }

    private static long buyOnce(String url, String driver) {
        try (ConfigurableApplicationContext application = SpringApplication.run(
                ShopApplication.class,
                "--spring.main.web-application-type=none",
                "--spring.datasource.url=" + url,
                "--spring.datasource.driver-class-name=" + driver)) {
            return application.getBean(ShopController.class).buy("cup", 1).number();
        }
    }
}
