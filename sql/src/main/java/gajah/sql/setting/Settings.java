package gajah.sql.setting;

import gajah.sql.type.Formats;

/** One session's settings. */
public interface Settings {
    Formats formats();

    long workMemBytes();
}
