package gajah.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.Lob;
import jakarta.persistence.LockModeType;
import jakarta.persistence.LockTimeoutException;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PessimisticLockException;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.Timeouts;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.cfg.Configuration;
import org.hibernate.exception.ConstraintViolationException;
import org.hibernate.tool.schema.spi.SchemaManagementException;
import org.hibernate.type.SqlTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
@ParameterizedClass
@EnumSource(Route.class)
@SuppressWarnings("UnusedVariable") // Hibernate reads the fields
class HibernateTest {
    private static TestDatabase database;
    private static SessionFactory sessions;

    enum Status {
        OPEN,
        PAID
    }

    @Entity(name = "Customer")
    @Inheritance(strategy = InheritanceType.JOINED)
    static class Customer {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        Long id;

        @Column(unique = true, nullable = false, length = 40)
        String name;

        @Version
        int version;

        @Lob
        byte[] portrait;

        @Lob
        String story;

        String[] tags;
        UUID token;
        LocalDate born;

        @ElementCollection
        Set<String> phones = new HashSet<>();

        @OneToMany(mappedBy = "customer", cascade = CascadeType.ALL, orphanRemoval = true)
        List<Purchase> purchases = new ArrayList<>();
    }

    @Entity(name = "Company")
    static class Company extends Customer {
        String taxNumber;
    }

    @Entity(name = "Purchase")
    static class Purchase {
        @Id
        @GeneratedValue
        Long id;

        @ManyToOne(fetch = FetchType.LAZY)
        Customer customer;

        @Column(precision = 10, scale = 2)
        BigDecimal total;

        @Enumerated(EnumType.STRING)
        @JdbcTypeCode(SqlTypes.NAMED_ENUM)
        Status status = Status.OPEN;

        @Column(columnDefinition = "jsonb")
        @org.hibernate.annotations.ColumnTransformer(write = "?::jsonb")
        String details = "{\"gift\": true}";

        OffsetDateTime placed = OffsetDateTime.parse("2026-03-04T05:06:07Z");
        Duration wait = Duration.ofMinutes(90);
    }

    HibernateTest(Route route) {}

    private static SessionFactory start(String schemaAction) {
        return new Configuration()
                .addAnnotatedClasses(Customer.class, Company.class, Purchase.class)
                .setProperty("jakarta.persistence.jdbc.url", database.url())
                .setProperty("hibernate.hbm2ddl.auto", schemaAction)
                .setProperty("hibernate.hbm2ddl.halt_on_error", "true")
                .setProperty("hibernate.jdbc.batch_size", "20")
                .buildSessionFactory();
    }

    @BeforeParameterizedClassInvocation
    static void createSchema(Route route) throws SQLException {
        database = TestDatabase.open(route);
        sessions = start("create-only");
    }

    @AfterParameterizedClassInvocation(injectArguments = false)
    static void stop() {
        sessions.close();
        database.close();
    }

    @BeforeEach
    void fill() {
        sessions.getSchemaManager().truncateMappedObjects();
        sessions.inTransaction(session -> {
            for (int n = 0; n < 6; n++) {
                Customer customer = n % 2 == 0 ? new Customer() : new Company();
                customer.name = "Customer " + n;
                customer.tags = new String[] {"all", "tag" + n % 3};
                customer.phones.add("555-" + n);
                for (int line = 0; line < 20; line++) {
                    Purchase purchase = new Purchase();
                    purchase.customer = customer;
                    purchase.total = BigDecimal.valueOf(100L * n + line, 1);
                    customer.purchases.add(purchase);
                }
                session.persist(customer);
            }
        });
    }

    private static Customer named(Session session, String name) {
        return session.createSelectionQuery("from Customer where name = ?1", Customer.class)
                .setParameter(1, name)
                .getSingleResult();
    }

    @Test
    void validatesItsSchemaAndMendsOneThatLacksAColumn() throws SQLException {
        sessions.getSchemaManager().validateMappedObjects();
        database.run("alter table customer drop column token");
        assertThatThrownBy(sessions.getSchemaManager()::validateMappedObjects)
                .isInstanceOf(SchemaManagementException.class)
                .hasMessageContaining("token");
        start("update").close();
        start("validate").close();
    }

    @Test
    void queries() {
        sessions.inTransaction(session -> {
            assertThat(session.createSelectionQuery("""
                            select c.name, sum(p.total), rank() over (order by sum(p.total) desc)
                            from Customer c join c.purchases p
                            where c.name ilike 'cUST%' and array_contains(c.tags, 'all') and extract(year from p.placed) = 2026
                            group by c.name order by 2 desc""", Object[].class)
                            .setFirstResult(1)
                            .setMaxResults(2)
                            .list())
                    .containsExactly(
                            new Object[] {"Customer 4", new BigDecimal("819.00"), 2L},
                            new Object[] {"Customer 3", new BigDecimal("619.00"), 3L});
            Customer found = named(session, "Customer 1");
            assertThat(found).isInstanceOf(Company.class);
            assertThat(found.phones).containsExactly("555-1");
            assertThat(found.purchases).hasSize(20).allSatisfy(purchase -> {
                assertThat(purchase.wait).isEqualTo(Duration.ofMinutes(90));
                assertThat(purchase.details).isEqualTo("{\"gift\": true}");
            });
        });
    }

    @Test
    void changesManyRowsAtOnce() {
        sessions.inTransaction(session -> {
            assertThat(session.createMutationQuery(
                                    "update Purchase p join p.customer c set p.status = :paid where c.name = 'Customer 2'")
                            .setParameter("paid", Status.PAID)
                            .executeUpdate())
                    .isEqualTo(20);
            assertThat(session.createMutationQuery("delete from Purchase where status = OPEN")
                            .executeUpdate())
                    .isEqualTo(100);
            assertThat(session.createMutationQuery("update Company set taxNumber = 'x', name = upper(name)")
                            .executeUpdate())
                    .isEqualTo(3);
            assertThat(session.createMutationQuery("delete from Company where taxNumber = 'x'")
                            .executeUpdate())
                    .isEqualTo(3);
        });
    }

    @Test
    void keepsLobsAsLargeObjects() {
        byte[] portrait = new byte[100_000];
        new Random(1).nextBytes(portrait);
        sessions.inTransaction(session -> {
            named(session, "Customer 0").portrait = portrait;
            named(session, "Customer 0").story = "ünï".repeat(3000);
        });
        sessions.inTransaction(session -> {
            assertThat(named(session, "Customer 0").portrait).isEqualTo(portrait);
            assertThat(named(session, "Customer 0").story).isEqualTo("ünï".repeat(3000));
        });
    }

    @Test
    void namesTheViolatedConstraint() {
        assertThatThrownBy(() -> sessions.inTransaction(session -> {
                    named(session, "Customer 0").name = "Customer 2";
                    session.flush();
                }))
                .isInstanceOfSatisfying(
                        ConstraintViolationException.class,
                        e -> assertThat(e.getConstraintName()).isEqualTo("customer_name_key"));
    }

    @Test
    void detectsALostUpdate() {
        assertThatThrownBy(() -> sessions.inTransaction(outer -> {
                    named(outer, "Customer 0").born = LocalDate.of(2000, 1, 1);
                    sessions.inTransaction(inner -> named(inner, "Customer 0").token = new UUID(1, 2));
                    outer.flush();
                }))
                .isInstanceOf(OptimisticLockException.class);
    }

    @Test
    void skipsOrGivesUpOnLockedRows() {
        sessions.inTransaction(outer -> {
            List<Purchase> taken = lockTwo(outer, Timeouts.SKIP_LOCKED_MILLI);
            sessions.inTransaction(inner -> assertThat(lockTwo(inner, Timeouts.SKIP_LOCKED_MILLI))
                    .extracting(purchase -> purchase.id)
                    .containsExactly(taken.getLast().id + 1, taken.getLast().id + 2));
            for (int millis : new int[] {Timeouts.NO_WAIT_MILLI, 50}) {
                assertThatThrownBy(() -> sessions.inTransaction(inner -> lockTwo(inner, millis)))
                        .isInstanceOfAny(LockTimeoutException.class, PessimisticLockException.class);
            }
        });
    }

    private static List<Purchase> lockTwo(Session session, int timeoutMillis) {
        return session.createSelectionQuery("from Purchase order by id", Purchase.class)
                .setLockMode(LockModeType.PESSIMISTIC_WRITE)
                .setHint("jakarta.persistence.lock.timeout", timeoutMillis)
                .setMaxResults(2)
                .list();
    }
}
