package shop;

import java.util.List;
import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.NativeQuery;

interface Products extends JpaRepository<Product, Long> {
    Optional<Product> findByNameIgnoreCase(String name);

    @NativeQuery("select * from product where tags @> array[cast(?1 as text)] order by name")
    List<Product> findTagged(String tag);
}
