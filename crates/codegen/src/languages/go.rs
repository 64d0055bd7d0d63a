use super::Dialect;

pub(super) const DIALECT: Dialect = Dialect {
    spellings: &[
        ("indent", "\t"),
        ("end", ""),
        (
            "file",
            r"{heading}

package main

import (
{imports}
)

{code}",
        ),
        ("import", r#"	"{name}""#),
        ("main", "func main() {\n\tanswerInput()\n}"),
        ("int", "int"),
        ("str", "string"),
        ("list type", "[]{item}"),
        ("map type", "map[{key}]{item}"),
        ("key type", "string"),
        ("numeric key type", "[{count}]int"),
        ("parameter", "{name} {type}"),
        ("function", "func {name}({parameters}) {type}"),
        ("procedure", "func {name}({parameters})"),
        ("variable", "{name} := {value}"),
        ("declare", "var {name} {type}"),
        ("last return", "return {value}"),
        ("if", "if {test}"),
        ("else if", "} else if {test}"),
        ("while", "for {test}"),
        ("forever", "for"),
        ("up", "for {name} := {from}; {name} < {to}; {name}++"),
        ("through", "for {name} := {from}; {name} <= {to}; {name}++"),
        ("down", "for {name} := {from}; {name} >= {to}; {name}--"),
        ("each", "for _, {name} := range {list}"),
        ("each unused", "for range {list}"),
        ("character", "int('{value}')"),
        ("unset", "math.MinInt64"),
        ("empty", "{type}{}"),
        ("list", "{type}{{*}}"),
        ("map", "{type}{}"),
        ("key", "fmt.Sprint({*})"),
        ("numeric key", "{type}{{*}}"),
        ("has", "has({*})"),
        ("push", "{0} = append({0}, {1})"),
        ("len", "len({0})"),
        ("min", "min({*})"),
        ("max", "max({*})"),
        ("copy", "append({type}{}, {0}...)"),
        ("sorted", "sorted({0})"),
        ("empty_row", "[]int{}"),
        ("decimal", "strconv.Itoa({0})"),
        ("parse", "parse({0})"),
        ("codes", "codes({0})"),
        ("spell", "spell({0})"),
        ("split", "strings.Fields({0})"),
        ("read_word", "readWord()"),
        ("read_line", "readLine()"),
        ("write_line", "fmt.Println({0})"),
        ("write", "fmt.Print({0})"),
    ],
    support: &[
        ("", "fmt", ""),
        ("unset", "math", ""),
        ("decimal", "strconv", ""),
        ("split", "strings", ""),
        ("read_word,read_line", "bufio os", "var input = bufio.NewReader(os.Stdin)"),
        (
            "fail",
            "os",
            r"
func fail(message string) {
	fmt.Fprintln(os.Stderr, message)
	os.Exit(1)
}",
        ),
        (
            "min",
            "",
            r"
func min(a, b int) int {
	if a < b {
		return a
	}
	return b
}",
        ),
        (
            "max",
            "",
            r"
func max(a, b int) int {
	if a > b {
		return a
	}
	return b
}",
        ),
        (
            "has",
            "",
            r"
func has[K comparable, V any](table map[K]V, key K) bool {
	_, found := table[key]
	return found
}",
        ),
        (
            "sorted",
            "sort",
            r"
func sorted(items []int) []int {
	ordered := append([]int{}, items...)
	sort.Ints(ordered)
	return ordered
}",
        ),
        (
            "parse",
            "log strconv",
            r"
func parse(word string) int {
	number, err := strconv.Atoi(word)
	if err != nil {
		log.Fatal(err)
	}
	return number
}",
        ),
        (
            "codes",
            "",
            r"
func codes(text string) (found []int) {
	for _, code := range text {
		found = append(found, int(code))
	}
	return found
}",
        ),
        (
            "spell",
            "",
            r"
func spell(codes []int) string {
	text := make([]rune, len(codes))
	for k, code := range codes {
		text[k] = rune(code)
	}
	return string(text)
}",
        ),
        (
            "read_word",
            "",
            r"
func readWord() (word string) {
	fmt.Fscan(input, &word)
	return word
}",
        ),
        (
            "read_line",
            "strings",
            r"
func readLine() string {
	line, _ := input.ReadString('\n')
	return strings.TrimSpace(line)
}",
        ),
    ],
    reserved: "any bool break bufio case chan comparable const continue default defer else
        fallthrough false fmt for func go goto if import init input int interface log make
        map math nil os package range return rune select sort strconv string strings struct
        switch true type var",
};
