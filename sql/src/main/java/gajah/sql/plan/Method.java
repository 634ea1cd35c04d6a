package gajah.sql.plan;

import gajah.sql.context.Context;
import gajah.sql.setting.Setting;
import java.util.List;

/** The ways of running a query that a user can discourage, each by its setting. */
public enum Method {
    SEQ_SCAN(Setting.ENABLE_SEQSCAN),
    INDEX_SCAN(Setting.ENABLE_INDEXSCAN),
    BITMAP_SCAN(Setting.ENABLE_BITMAPSCAN),
    NESTED_LOOP(Setting.ENABLE_NESTLOOP),
    HASH_JOIN(Setting.ENABLE_HASHJOIN),
    MERGE_JOIN(Setting.ENABLE_MERGEJOIN),
    HASH_AGGREGATE(Setting.ENABLE_HASHAGG),
    SORT(Setting.ENABLE_SORT);

    private static final List<Method> ALL = List.of(values());

    private final Setting setting;

    Method(Setting setting) {
        this.setting = setting;
    }

    public String settingName() {
        return setting.sqlName();
    }

    public boolean isEnabled(Context context) {
        return context.settings().isOn(setting);
    }

    /** One bit for each. */
    static int enabled(Context context) {
        int bits = 0;
        for (int i = 0; i < ALL.size(); i++) {
            bits |= ALL.get(i).isEnabled(context) ? 1 << i : 0;
        }
        return bits;
    }
}
