package shop;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.junit.GajahExtension;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.http.HttpStatus;
import org.springframework.test.web.servlet.assertj.MockMvcTester;
import org.springframework.web.context.WebApplicationContext;

/** The tests share one application, run in parallel and commit for real, yet none sees another's rows. */
@SpringBootTest
@Execution(ExecutionMode.CONCURRENT)
class ShopTest {
    @RegisterExtension
    static final GajahExtension GAJAH = GajahExtension.migratedBy(
            database -> Flyway.configure().dataSource(database).load().migrate());

    @TestConfiguration
    static class Database {
        @Bean
        DataSource dataSource() {
            return GAJAH.dataSource();
        }
    }

    private final MockMvcTester web;

    ShopTest(@Autowired WebApplicationContext application) {
        web = MockMvcTester.from(application);
    }

    @RepeatedTest(10)
    void aPurchaseTakesFromTheStock() {
        assertThat(web.post().uri("/products/tea/purchases?quantity=2")).hasBodyTextEqualTo("""
                {"number":1,"total":9.00}""");
        assertThat(web.get().uri("/products?tag=drink")).hasBodyTextEqualTo("""
                [{"name":"Tea","price":4.50,"stock":1}]""");
    }

    @Test
    void moreThanTheStockIsRefused(@Autowired Purchases purchases) {
        assertThat(web.post().uri("/products/tea/purchases?quantity=4")).hasStatus(HttpStatus.CONFLICT);
        assertThat(purchases.count()).isZero();
    }
}
