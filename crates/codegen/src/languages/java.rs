use super::Dialect;

pub(super) const DIALECT: Dialect = Dialect {
    spellings: &[
        ("margin", "    "),
        (
            "file",
            r"{heading}

{imports}

public class Main {
{code}
}",
        ),
        ("import", "import java.{name};"),
        (
            "main",
            r"public static void main(String[] args) {
    answerInput();
}",
        ),
        (
            "deep main",
            r#"public static void main(String[] args) {
    // The recursion may be deep, so it gets a large stack.
    Thread thread = new Thread(null, Main::answerInput, "solver", 1L << 30);
    thread.setUncaughtExceptionHandler((failed, error) -> {
        error.printStackTrace();
        System.exit(1);
    });
    thread.start();
}"#,
        ),
        ("int", "long"),
        ("bool", "boolean"),
        ("str", "String"),
        ("boxed long", "Long"),
        ("boxed boolean", "Boolean"),
        ("list type", "List<{item}>"),
        ("map type", "Map<{key}, {item}>"),
        ("key type", "List<Object>"),
        ("parameter", "{type} {name}"),
        ("function", "static {type} {name}({parameters})"),
        ("public function", "public static {type} {name}({parameters})"),
        ("variable", "{type} {name} = {value}"),
        ("declare", "{type} {name}"),
        ("up", "for (long {name} = {from}; {name} < {to}; {name}++)"),
        ("through", "for (long {name} = {from}; {name} <= {to}; {name}++)"),
        ("down", "for (long {name} = {from}; {name} >= {to}; {name}--)"),
        ("each", "for ({type} {name} : {list})"),
        ("wide number", "{value}L"),
        ("widen", "(long) {value}"),
        ("unbox", "(long) {value}"),
        ("as index", "(int) {tight}"),
        ("boxed as index", "Math.toIntExact({value})"),
        ("size", "{value}.size()"),
        ("unset", "Long.MIN_VALUE"),
        ("empty", "new ArrayList<{item}>()"),
        ("list", "List.of({*o})"),
        ("map", "new HashMap<>()"),
        ("key", "List.of({*o})"),
        ("index", "{0t}.get({1i})"),
        ("store", "{0t}.set({1i}, {2o})"),
        ("has", "{0t}.containsKey({1})"),
        ("get", "{0t}.get({1})"),
        ("put", "{0t}.put({1}, {2o})"),
        ("push", "{0t}.add({1o})"),
        ("len", "~(long) {0t}.size()"),
        ("min", "Math.min({*})"),
        ("max", "Math.max({*})"),
        ("abs", "Math.abs({0})"),
        ("floor_div", "Math.floorDiv({*w})"),
        ("floor_mod", "Math.floorMod({*w})"),
        ("popcount", "~(long) Long.bitCount({0})"),
        ("copy", "new ArrayList<>({0})"),
        ("sorted", "sorted({0})"),
        ("contains", "{0t}.contains({1o})"),
        ("same", "{0t}.equals({1})"),
        ("empty_row", "new ArrayList<>()"),
        ("filled", "new ArrayList<>(Collections.nCopies({0i}, {1o}))"),
        ("decimal", "Long.toString({0})"),
        ("parse", "Long.parseLong({0})"),
        ("codes", "codes({0})"),
        ("spell", "spell({0})"),
        ("split", "split({0})"),
        ("read_word", "INPUT.next()"),
        ("read_line", "INPUT.nextLine().trim()"),
        ("write_line", "System.out.println({0})"),
        ("write", "System.out.print({0})"),
    ],
    support: &[
        ("", "util.*", "static final Scanner INPUT = new Scanner(System.in);"),
        (
            "fail",
            "",
            r"
static void fail(String message) {
    System.err.println(message);
    System.exit(1);
}",
        ),
        (
            "sorted",
            "",
            r"
static List<Long> sorted(List<Long> items) {
    List<Long> copy = new ArrayList<>(items);
    Collections.sort(copy);
    return copy;
}",
        ),
        (
            "codes",
            "",
            r"
static List<Long> codes(String text) {
    List<Long> codes = new ArrayList<>();
    text.chars().forEach(code -> codes.add((long) code));
    return codes;
}",
        ),
        (
            "spell",
            "",
            r"
static String spell(List<Long> codes) {
    StringBuilder text = new StringBuilder();
    codes.forEach(code -> text.appendCodePoint(code.intValue()));
    return text.toString();
}",
        ),
        (
            "split",
            "",
            r#"
static List<String> split(String line) {
    return line.isEmpty() ? List.of() : List.of(line.split("\\s+"));
}"#,
        ),
    ],
    reserved: "abstract assert boolean break byte case catch char class clone const continue
        default do double else enum equals extends false final finalize finally float for
        getClass goto hashCode if implements import instanceof int interface java long
        native new notify notifyAll null package private protected public record return
        short static strictfp super switch synchronized this throw throws toString transient
        true try var void volatile wait while yield",
};
