package gajah.sql.catalog;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable hash trie. An update copies only the path to its key. Iteration order is unspecified. */
final class PersistentMap<K, V> {
    private static final int BITS_PER_LEVEL = 5;

    private sealed interface Node<K, V> {}

    /** Keys with the same hash are chained. */
    private record Leaf<K, V>(
            int hash, K key, V value, @Nullable Leaf<K, V> next) implements Node<K, V> {}

    /** Has one child for each set bit. */
    private record Branch<K, V>(int bitmap, Object[] children) implements Node<K, V> {
        @SuppressWarnings("unchecked") // it holds nothing else
        Node<K, V> child(int index) {
            return (Node<K, V>) children[index];
        }

        int indexOf(int bit) {
            return Integer.bitCount(bitmap & (bit - 1));
        }
    }

    private final @Nullable Node<K, V> root;

    PersistentMap() {
        this(null);
    }

    private PersistentMap(@Nullable Node<K, V> root) {
        this.root = root;
    }

    boolean isEmpty() {
        return root == null;
    }

    @Nullable
    V get(K key) {
        int hash = key.hashCode();
        Node<K, V> node = root;
        for (int shift = 0; node instanceof Branch<K, V> branch; shift += BITS_PER_LEVEL) {
            int bit = bit(hash, shift);
            node = (branch.bitmap & bit) == 0 ? null : branch.child(branch.indexOf(bit));
        }
        for (Leaf<K, V> leaf = (Leaf<K, V>) node; leaf != null; leaf = leaf.next) {
            if (leaf.key.equals(key)) {
                return leaf.value;
            }
        }
        return null;
    }

    /** A null value removes the key. */
    PersistentMap<K, V> with(K key, @Nullable V value) {
        return get(key) == value ? this : new PersistentMap<>(update(root, 0, key.hashCode(), key, value));
    }

    List<V> values() {
        List<V> values = new ArrayList<>();
        collect(root, values);
        return values;
    }

    private void collect(@Nullable Node<K, V> node, List<V> values) {
        if (node instanceof Branch<K, V> branch) {
            for (int index = 0; index < branch.children.length; index++) {
                collect(branch.child(index), values);
            }
            return;
        }
        for (Leaf<K, V> leaf = (Leaf<K, V>) node; leaf != null; leaf = leaf.next) {
            values.add(leaf.value);
        }
    }

    private @Nullable Node<K, V> update(@Nullable Node<K, V> node, int shift, int hash, K key, @Nullable V value) {
        if (node instanceof Branch<K, V> branch) {
            return updateBranch(branch, shift, hash, key, value);
        }
        Leaf<K, V> first = (Leaf<K, V>) node;
        if (first != null && first.hash != hash) {
            return value == null
                    ? first
                    : updateBranch(new Branch<>(bit(first.hash, shift), new Object[] {first}), shift, hash, key, value);
        }
        Leaf<K, V> chain = value == null ? null : new Leaf<>(hash, key, value, null);
        for (Leaf<K, V> leaf = first; leaf != null; leaf = leaf.next) {
            if (!leaf.key.equals(key)) {
                chain = new Leaf<>(hash, leaf.key, leaf.value, chain);
            }
        }
        return chain;
    }

    private @Nullable Node<K, V> updateBranch(Branch<K, V> branch, int shift, int hash, K key, @Nullable V value) {
        int bit = bit(hash, shift);
        int index = branch.indexOf(bit);
        Node<K, V> oldChild = (branch.bitmap & bit) == 0 ? null : branch.child(index);
        Node<K, V> newChild = update(oldChild, shift + BITS_PER_LEVEL, hash, key, value);
        int bitmap = newChild == null ? branch.bitmap & ~bit : branch.bitmap | bit;
        if (bitmap == 0) {
            return null;
        }
        Object[] children = Arrays.copyOf(branch.children, Integer.bitCount(bitmap));
        int later = branch.children.length - index - (oldChild == null ? 0 : 1);
        System.arraycopy(branch.children, branch.children.length - later, children, children.length - later, later);
        if (newChild != null) {
            children[index] = newChild;
        }
        return new Branch<>(bitmap, children);
    }

    private static int bit(int hash, int shift) {
        return 1 << ((hash >>> shift) & 31);
    }
}
