use super::Dialect;

pub(super) const DIALECT: Dialect = Dialect {
    spellings: &[
        ("case", "snake"),
        ("trigraphs", "yes"),
        (
            "file",
            r"{heading}

{imports}

namespace game {

{code}",
        ),
        ("import", "#include <{name}>"),
        (
            "main",
            r"}  // namespace game

int main() {
    game::answer_input();
}",
        ),
        (
            "deep main",
            r"}  // namespace game

int main() {
    // The recursion may be deep, so it gets a large stack.
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 1 << 29);
    auto run = [](void*) -> void* { return game::answer_input(), nullptr; };
    pthread_t thread;
    if (pthread_create(&thread, &attributes, run, nullptr) == 0) {
        return pthread_join(thread, nullptr);
    }
    game::answer_input();
}",
        ),
        ("int", "Int"),
        ("str", "std::string"),
        ("list type", "std::vector<{item}>"),
        ("map type", "std::map<{key}, {item}>"),
        ("key type", "std::tuple<{items}>"),
        ("parameter", "{type} {name}"),
        ("lent parameter", "const {type}& {name}"),
        ("changed parameter", "{type}& {name}"),
        ("function", "{type} {name}({parameters})"),
        ("variable", "{type} {name} = {value}"),
        ("new list", "auto {name} = {value}"),
        ("declare", "{type} {name}"),
        ("up", "for (Int {name} = {from}; {name} < {to}; {name}++)"),
        ("through", "for (Int {name} = {from}; {name} <= {to}; {name}++)"),
        ("down", "for (Int {name} = {from}; {name} >= {to}; {name}--)"),
        ("each", "for ({type} {name} : {list})"),
        ("each lent", "for (const auto& {name} : {list})"),
        ("each unused", "for ([[maybe_unused]] const auto& {name} : {list})"),
        ("wide number", "{value}LL"),
        ("widen", "Int({value})"),
        ("own str", "std::string({value})"),
        ("join", "~{0s} + {1t}"),
        ("choose", "~{0t} ? {1o} : {2o}"),
        ("unset", "LLONG_MIN"),
        ("empty", "{type}()"),
        ("list", "{type}{{*}}"),
        ("map", "{}"),
        ("key", "{{*}}"),
        ("has", "~{0t}.count({1}) > 0"),
        ("get", "{0t}.at({1})"),
        ("push", "{0t}.push_back({1})"),
        ("len", "Int({0t}.size())"),
        ("size", "{value}.size()"),
        ("min", "std::min<Int>({*})"),
        ("max", "std::max<Int>({*})"),
        ("abs", "std::llabs({0})"),
        ("gcd", "std::gcd({*w})"),
        ("copy", "{type}({0})"),
        ("sorted", "sorted({0})"),
        ("same", "~{0t} == {1t}"),
        ("empty_row", "std::vector<Int>()"),
        ("filled", "{type}({0}, {1o})"),
        ("decimal", "std::to_string({0w})"),
        ("parse", "std::stoll({0})"),
        ("codes", "codes({0})"),
        ("spell", "spell({0})"),
        ("split", "split({0})"),
        ("read_word", "read_word()"),
        ("read_line", "read_line()"),
        ("write_line", r"std::cout << {0t} << '\n'"),
        ("write", "std::cout << {0t}"),
    ],
    support: &[
        ("", "iostream string vector", "using Int = long long;"),
        ("deep main", "pthread.h", ""),
        ("map type", "map", ""),
        ("key type", "tuple", ""),
        ("min,max", "algorithm", ""),
        ("abs", "cstdlib", ""),
        ("gcd", "numeric", ""),
        ("unset", "climits", ""),
        (
            "fail",
            "cstdlib",
            r"
[[noreturn]] void fail(const char* message) {
    std::cerr << message << std::endl;
    std::exit(1);
}",
        ),
        (
            "sorted",
            "algorithm",
            r"
std::vector<Int> sorted(std::vector<Int> items) {
    std::sort(items.begin(), items.end());
    return items;
}",
        ),
        (
            "codes",
            "",
            r"
std::vector<Int> codes(const std::string& text) {
    return std::vector<Int>(text.begin(), text.end());
}",
        ),
        (
            "spell",
            "",
            r"
std::string spell(const std::vector<Int>& codes) {
    return std::string(codes.begin(), codes.end());
}",
        ),
        (
            "read_word",
            "",
            r"
std::string read_word() {
    std::string word;
    std::cin >> word;
    return word;
}",
        ),
        (
            "read_line",
            "",
            r#"
std::string read_line() {
    std::string line;
    std::getline(std::cin, line);
    return line.erase(line.find_last_not_of(" \r") + 1);
}"#,
        ),
        (
            "split",
            "iterator sstream",
            r"
std::vector<std::string> split(const std::string& line) {
    std::istringstream words(line);
    return {std::istream_iterator<std::string>(words), {}};
}",
        ),
    ],
    reserved: "alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char
        class compl concept const const_cast consteval constexpr constinit continue co_await
        co_return co_yield decltype default delete do double dynamic_cast else enum errno
        explicit export extern false float for friend game goto if inline int linux long
        mutable namespace new noexcept not not_eq nullptr operator or or_eq private
        protected public register reinterpret_cast requires return short signed sizeof
        static static_assert static_cast std stderr stdin stdout struct switch template this
        thread_local throw true try typedef typeid typename typeof union unix unsigned using
        virtual void volatile wchar_t while xor xor_eq begin end data size swap move",
};
