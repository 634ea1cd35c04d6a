package gajah.sql.search;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Martin Porter's second English stemming algorithm, with Snowball's stop words. It takes words in lower case. */
final class EnglishStemmer {
    private static final Set<String> STOP_WORDS = Set.of(
            words(
                    "a about above after again against all am an and any are as at be because been before being below between both"
                            + " but by can did do does doing don down during each few for from further had has have having he her here"
                            + " hers herself him himself his how i if in into is it its itself just me more most my myself no nor not now"
                            + " of off on once only or other our ours ourselves out over own s same she should so some such t than that"
                            + " the their theirs them themselves then there these they this those through to too under until up very was"
                            + " we were what when where which while who whom why will with you your yours yourself yourselves"));

    private static final Map<String, String> IRREGULAR = pairs(
            "skis:ski skies:sky dying:die lying:lie tying:tie idly:idl gently:gentl ugly:ugli early:earli only:onli"
                    + " singly:singl sky:sky news:news howe:howe atlas:atlas cosmos:cosmos bias:bias andes:andes");
    private static final Set<String> UNINFLECTED =
            Set.of(words("inning outing canning herring earring proceed exceed succeed"));
    private static final String[] FIRST_REGION_PREFIXES = words("gener commun arsen");

    private static final Map<String, String> INFLECTIONS = pairs("eed:ee eedly:ee ed: edly: ing: ingly:");
    private static final Map<String, String> DERIVATIONS = pairs(
            "tional:tion enci:ence anci:ance abli:able entli:ent izer:ize ization:ize ational:ate ation:ate ator:ate"
                    + " alism:al aliti:al alli:al fulness:ful ousli:ous ousness:ous iveness:ive iviti:ive biliti:ble bli:ble"
                    + " ogi:og fulli:ful lessli:less li:");
    private static final Map<String, String> ADJECTIVES =
            pairs("tional:tion ational:ate alize:al icate:ic iciti:ic ical:ic ful: ness: ative:");
    private static final Map<String, String> ENDINGS =
            pairs("al: ance: ence: er: ic: able: ible: ant: ement: ment: ent: ism: ate: iti: ous: ive: ize: ion:");
    private static final int LONGEST_SUFFIX = 7;

    /** A y that is a consonant is held as Y. */
    private String word;

    /** Where the regions begin that follow the first and the second syllable. */
    private final int firstRegion;

    private final int secondRegion;

    private EnglishStemmer(String written) {
        char[] letters = written.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] = letters[i] == 'y' && (i == 0 || isVowel(letters[i - 1])) ? 'Y' : letters[i];
        }
        word = new String(letters);
        int region = regionAfter(0);
        for (String prefix : FIRST_REGION_PREFIXES) {
            region = word.startsWith(prefix) ? prefix.length() : region;
        }
        firstRegion = region;
        secondRegion = regionAfter(region);
    }

    private static String[] words(String list) {
        return list.split(" ", -1);
    }

    private static Map<String, String> pairs(String list) {
        Map<String, String> pairs = new HashMap<>();
        for (String pair : words(list)) {
            pairs.put(pair.substring(0, pair.indexOf(':')), pair.substring(pair.indexOf(':') + 1));
        }
        return Map.copyOf(pairs);
    }

    static boolean isStopWord(String word) {
        return STOP_WORDS.contains(word);
    }

    static String stem(String word) {
        if (word.length() < 3 || IRREGULAR.containsKey(word)) {
            return IRREGULAR.getOrDefault(word, word);
        }
        EnglishStemmer stemmer = new EnglishStemmer(word.startsWith("'") ? word.substring(1) : word);
        stemmer.removePlural();
        if (!UNINFLECTED.contains(stemmer.word)) {
            stemmer.removeInflection();
            stemmer.removeDerivations();
            stemmer.removeLastLetter();
        }
        return stemmer.word.replace('Y', 'y');
    }

    private void removePlural() {
        cut(word.endsWith("'s'") ? 3 : word.endsWith("'s") ? 2 : word.endsWith("'") ? 1 : 0);
        if (word.endsWith("sses")) {
            cut(2);
        } else if (word.endsWith("ied") || word.endsWith("ies")) {
            cut(word.length() > 4 ? 2 : 1);
        } else if (word.endsWith("s")
                && !word.endsWith("us")
                && !word.endsWith("ss")
                && hasVowelBefore(word.length() - 2)) {
            cut(1);
        }
    }

    private void removeInflection() {
        String suffix = suffixIn(INFLECTIONS);
        if (suffix.startsWith("eed")) {
            replace(suffix, INFLECTIONS, firstRegion);
        } else if (!suffix.isEmpty() && hasVowelBefore(word.length() - suffix.length())) {
            cut(suffix.length());
            int last = word.length() - 1;
            if (last > 0 && isAmong(last, "bdfgmnprt") && word.charAt(last) == word.charAt(last - 1)) {
                cut(last == 2 && isAmong(0, "aeo") ? 0 : 1);
            } else if (word.endsWith("at")
                    || word.endsWith("bl")
                    || word.endsWith("iz")
                    || (firstRegion == word.length() && isShortSyllableBefore(word.length()))) {
                word += "e";
            }
        }
        int last = word.length() - 1;
        if (last > 1 && isAmong(last, "yY") && !isVowel(word.charAt(last - 1))) {
            word = word.substring(0, last) + "i";
        }
    }

    private void removeDerivations() {
        String suffix = suffixIn(DERIVATIONS);
        if (suffix.equals("ogi") ? follows(suffix, "l") : !suffix.equals("li") || follows(suffix, "cdeghkmnrt")) {
            replace(suffix, DERIVATIONS, firstRegion);
        }
        suffix = suffixIn(ADJECTIVES);
        replace(suffix, ADJECTIVES, suffix.equals("ative") ? secondRegion : firstRegion);
        suffix = suffixIn(ENDINGS);
        if (!suffix.equals("ion") || follows(suffix, "st")) {
            replace(suffix, ENDINGS, secondRegion);
        }
    }

    private void removeLastLetter() {
        int last = word.length() - 1;
        if (word.endsWith("e")
                ? last >= secondRegion || (last >= firstRegion && !isShortSyllableBefore(last))
                : word.endsWith("ll") && last >= secondRegion) {
            cut(1);
        }
    }

    /** The longest; empty if there is none. */
    private String suffixIn(Map<String, String> suffixes) {
        for (int from = Math.max(0, word.length() - LONGEST_SUFFIX); from < word.length(); from++) {
            if (suffixes.containsKey(word.substring(from))) {
                return word.substring(from);
            }
        }
        return "";
    }

    private void replace(String suffix, Map<String, String> replacements, int region) {
        if (word.length() - suffix.length() >= region) {
            cut(suffix.length());
            word += replacements.getOrDefault(suffix, "");
        }
    }

    private void cut(int letters) {
        word = word.substring(0, word.length() - letters);
    }

    private int regionAfter(int from) {
        for (int i = from + 1; i < word.length(); i++) {
            if (isVowel(word.charAt(i - 1)) && !isVowel(word.charAt(i))) {
                return i + 1;
            }
        }
        return word.length();
    }

    private boolean isShortSyllableBefore(int end) {
        return end >= 2
                && !isVowel(word.charAt(end - 1))
                && isVowel(word.charAt(end - 2))
                && (end == 2 || (!isVowel(word.charAt(end - 3)) && !isAmong(end - 1, "wxY")));
    }

    private boolean hasVowelBefore(int end) {
        for (int i = 0; i < end; i++) {
            if (isVowel(word.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    private boolean follows(String suffix, String letters) {
        return isAmong(word.length() - suffix.length() - 1, letters);
    }

    private boolean isAmong(int at, String letters) {
        return at >= 0 && letters.indexOf(word.charAt(at)) >= 0;
    }

    private static boolean isVowel(char letter) {
        return "aeiouy".indexOf(letter) >= 0;
    }
}
