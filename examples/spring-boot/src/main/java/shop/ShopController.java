package shop;

import java.math.BigDecimal;
import java.util.List;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

@RestController
class ShopController {
    record Offer(String name, BigDecimal price, int stock) {}

    record Receipt(long number, BigDecimal total) {}

    private final Products products;
    private final Purchases purchases;

    ShopController(Products products, Purchases purchases) {
        this.products = products;
        this.purchases = purchases;
    }

    @GetMapping("/products")
    List<Offer> tagged(@RequestParam("tag") String tag) {
        return products.findTagged(tag).stream()
                .map(product -> new Offer(product.name, product.price, product.stock))
                .toList();
    }

    @PostMapping("/products/{name}/purchases")
    @Transactional
    Receipt buy(@PathVariable("name") String name, @RequestParam("quantity") int quantity) {
        Purchase purchase = new Purchase();
        purchase.product = products.findByNameIgnoreCase(name)
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
        purchase.quantity = quantity;
        return new Receipt(purchases.save(purchase).id, purchase.product.price.multiply(BigDecimal.valueOf(quantity)));
    }

    @ExceptionHandler(DataIntegrityViolationException.class)
    @ResponseStatus(HttpStatus.CONFLICT)
    String refused() {
        return "The shop cannot serve that quantity.";
    }
}
