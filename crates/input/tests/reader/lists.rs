//! Lists, as code, JSON and judges' pages write them.

use turnwise_input::read_lists;

use super::*;

#[test]
fn declarations() {
    check_all(
        Clean(ROW),
        &[
            "[1,5,233,7]",
            "(1, 5, 233, 7,)",
            "{1,5,233,7}",
            "[[1, 5, 233, 7]]",
            "[1 5 233 7]",
            "[  1.   5. 233.   7.]",
            "[ 1\n, 5\n, 233\n, 7\n]",
            "[1; 5; 233; 7]",
            "['1', '5', '233', '7']",
            "'(1 5 233 7)",
            "【1，5，233，7】",
            "nums = [1,5,233,7]",
            "Input: nums = [1,5,233,7]\n",
            "输入：nums = [1,5,233,7]",
            "nums2: list[int] = [1, 5, 233, 7]  # 4 coins",
            "np.array([1, 5, 233, 7], dtype=np.int64)",
            "array([  1,   5, 233,   7], dtype=int32)",
            "In [3]: x = [1, 5, 233, 7]",
            "int a[4] = {1, 5, 233, 7};",
            "int a [4] = {1, 5, 233, 7};",
            "int a[4]{1, 5, 233, 7};",
            "static const int64_t a[] = {1LL, 5ll, 233u, 0x7};",
            "std::vector<int> v{1, 5, 233, 7};",
            "std::array<int, 4> a = {{1, 5, 233, 7}};",
            "vector<long long> v({1, 5, 233, 7});",
            "#include <vector>\nint main() {\n  int a[] = {1, /* 9 */ 5, // 8\n 233, 7};\n}",
            "int[] nums = new int[]{1, 5, 233, 7};",
            "var a = new long[4] { 1L, 5L, 233L, 7L };",
            "List<Integer> a = Arrays.asList(1, 5, 233, 7);",
            "List.of(1, 5, 233, 7)",
            "val a = intArrayOf(1, 5, 233, 7)",
            "val a: Array[Int] = Array(1, 5, 233, 7)",
            "let a: [i32; 4] = [1, 5, 233, 7];",
            "let a: Vec<i64> = vec![1i64, 5_i64, 233, 7];",
            "let a = [1, 5, 233, 7].to_vec();",
            "const A: &[u8] = &[1, 5, 0xe9, 0b111];",
            "a := []int{1, 5, 233, 7}",
            "var a = [4]int64{1, 5, 233, 7}",
            "a := [...]int{1, 5, 233, 7}",
            "const a: number[] = [1n, 5n, 233n, 7n];",
            "$a = array(1, 5, 233, 7);",
            "my @a = (1, 5, 233, 7);",
            "$a = @(1, 5, 233, 7)",
            "x <- c(1, 5, 233, 7)",
            "a = Int64[1, 5, 233, 7]",
            "Dim a(3) As Integer = {1, 5, 233, 7}",
            "a: array[1..4] of integer = (1, 5, 233, 7);",
            "integer, dimension(4) :: a = [1, 5, 233, 7]",
            "```python\nnums = [1, 5, 233, 7]\n```",
            "{\"nums\": [\n  1,\n  5,\n  233,\n  7\n]}",
            "{\"name\": \"row [2]\", \"meta\": {}, \"data\": {\"2026\": [1, 5, 233, 7]}, \"ok\": true}",
            "{\"labels\": [\"a\", \"b\"], \"nums\": [1, 5, 233, 7]}",
            "{\"nums\": [1, 5, 233, 7], \"labels\": [\"a\", \"b\"]}",
        ],
    );
}

#[test]
fn short_lists_are_told_from_sizes() {
    check_all(
        Clean("5"),
        &[
            "[5]",
            "(5)",
            "(5,)",
            "int a[1] = {5};",
            "a := [1]int{5}",
            "let a: [i32; 1] = [5];",
            "vec![5]",
            "listOf(5)",
            "{\"a\": [5]}",
        ],
    );
    check_all(
        Clean(""),
        &["[]", "[ ]", "{}", "()", "nums = []", "int a[] = {};", "a := []int{}", "{\"nums\": []}"],
    );
    check_all(
        Refused(&["line 1"]),
        &["int a[4];", "vector<int> v(4);", "new Array(4)", "np.zeros(4)", "int[] a = new int[4];"],
    );
}

#[test]
fn what_surrounds_a_list_is_noted() {
    check([
        (
            "Input: nums = [1,5,233,7]\nOutput: true\nExplanation: Player 1 takes 1, leaving [5,233,7].",
            Noted(ROW, "`Output: true`"),
        ),
        ("Example 2:\n\nInput: nums = [1,5,233,7] Output: 234", Noted(ROW, "`Output: 234`")),
        ("Input: nums = [5]\nOutput: [1, 2]", Noted("5", "Output")),
        ("Input: 1 5 233 7\nOutput: 234", Noted(ROW, "Output")),
        ("N = 4\nA[] = {1, 5, 233, 7}", Noted(ROW, "`4`")),
        ("Input: piles = [1,5,233,7], k = 2", Noted(ROW, "`2`")),
        ("{\"n\": 4, \"nums\": [1,5,233,7], \"meta\": {\"id\": 9}}", Noted(ROW, "`4`")),
        ("predictTheWinner([1,5,233,7])", Noted(ROW, "predictTheWinner")),
        ("[1,5,233,7] five", Noted(ROW, "five")),
    ]);
}

#[test]
fn what_is_not_one_flat_list_is_refused() {
    check([
        ("[1,5,233", Refused(&["never closed"])),
        ("[1,5)", Refused(&["`]`"])),
        ("1,5]", Refused(&["bracket"])),
        ("1 5 [233, 7]", Refused(&["bracket"])),
        ("[1,5] 7", Refused(&["`7`", "follows"])),
        ("[1] 1 5 233 7", Refused(&["follows"])),
        ("[1,[5,233]]", Refused(&["flat"])),
        ("[10 // 2,\n3]", Refused(&["divide"])),
        ("[1,,5]", Refused(&["empty"])),
        ("[1,\nnull,5]", Refused(&["line 2", "null"])),
        ("[null,1,5]", Refused(&["null"])),
        ("[x,1]\n[3,4]", Refused(&["`x`"])),
        ("[\"a\",\"b\"]", Refused(&["no list of numbers"])),
        ("[{\"value\":1},{\"value\":5}]", Refused(&["no list of numbers"])),
        ("{1: 5, 2: 7}", Refused(&["1:"])),
        ("int a[] = {010, 020};", Refused(&["octal"])),
        ("Input: a = [1,5]\nOutput: 1\nInput: a = [2]", Refused(&["line 3", "second example"])),
    ]);
    check_all(
        Refused(&["second list", "‹batch›"]),
        &["[1,5]\n[233,7]", "[[1,5],[233,7]]", "{\"a\":[1],\"b\":[2]}", "a = [1,5]; b = [2,3]"],
    );
    check_all(
        Refused(&["out"]),
        &[
            "vec![0; 4]",
            "range(1, 5)",
            "vector<int> v(4, 7);",
            "[1,5] * 3",
            "a = [1,5] + b",
            "a = b + [1,5]",
            "[1,5][::-1]",
            "[1,5].reverse()",
            "[1..5]",
        ],
    );
}

#[test]
fn harmless_wrappers_are_read() {
    check_all(
        Clean(ROW),
        &[
            "np.array(\n  [1, 5, 233, 7],\n  dtype=np.uint8,\n)",
            "np.array([1, 5, 233, 7]).astype(int).tolist()",
            "pd.Series(data=[1, 5, 233, 7], name=\"coins\")",
            "torch.tensor((1, 5, 233, 7), dtype=torch.long)",
            "new ArrayList<>(List.of(1, 5, 233, 7));",
            "new List<int>() { 1, 5, 233, 7 };",
            "new Int32Array([1, 5, 233, 7])",
            "let a = VecDeque::from(vec![1, 5, 233, 7]);",
            "int *a = (int[]){1, 5, 233, 7};",
            "$a = ['coins' => [1, 5, 233, 7]];",
            "Given the array [1, 5, 233, 7].",
            "the coins are [1, 5, 233, 7]",
            "int a[]\n  = {1/* 9 */,5,233,7};",
            "Coins\n-----\n[1, 5, 233, 7]",
        ],
    );
    check([
        ("[100,200,\n300,400]", Clean("100 200 300 400")),
        ("np.array([1.5, 2], dtype=float)", Clean("1.5 2.0")),
        ("int a[N] = {1, 5, 233, 7};", Noted(ROW, "`N`")),
        ("print(Solution().stoneGame([1, 5, 233, 7]))", Noted(ROW, "stoneGame")),
        ("a = [1, 5, 233, 7]\nprint(best(a))", Noted(ROW, "left out")),
    ]);
}

#[test]
fn code_that_may_change_its_list_is_refused() {
    check_all(
        Refused(&["may change the values"]),
        &[
            "[-x for x in [5,1,3]]",
            "a = -np.array([5,1,3])",
            "k*np.array([5,1,3])",
            "np.array([5,1,3]) @ m",
            "np.array([5,1,3], dtype=bool)",
            "np.diff(a=[5,1,3])",
            "sorted([5,1,3])",
            "sorted(\n[5,1,3]\n)",
            "print(sorted([5,1,3]))",
            "reverse [5,1,3]",
            "List.rev [5;1;3]",
            "[5,1,3] |> Enum.reverse",
            "[5,1,3] if a else b",
            "a += [5,1,3]",
            "a = b +\n[5,1,3]",
            "listOf(5,5,1).toSet()",
            "setOf(5,5,1)",
            "Set.of(5,1,3)",
            "std::set<int> s = {5,1,3};",
            "Array.from([5,1,3], x => -x)",
            "[5,1,3].into_iter().rev()",
            "a = [5,1,3]\na.sort()",
            "a = [5,1,3]\nrandom.shuffle(a)",
            "int a[] = {5,1,3};\nsort(a, a + n);",
        ],
    );
    check_all(
        Refused(&["has 5 places"]),
        &[
            "int a[5] = {5,1,3};",
            "int a[5] =\n{5,1,3};",
            "std::array<int, 5> a{5,1,3};",
            "a := [5]int{5,1,3}",
            "const int N = 5;\nint a[N] = {5,1,3};",
        ],
    );
    check_all(
        Refused(&["the type"]),
        &[
            "np.array([1.5,2.7], dtype=int)",
            "np.array([1.5,2.7]).astype(\"int\")",
            "np.array([500,1], dtype=np.int8)",
            "new Int32Array([1.5,2])",
            "long long a[] = {1.5,2};",
            "unsigned a[] = {5,-1};",
            &format!("unsigned a[] = {{{} -1, {0}}};", "5, ".repeat(200_000)),
        ],
    );
    let named = format(|format| format.names = vec!["a".into()]);
    for input in ["a = [5,1,3].reverse()", "a = [5,1,3] * k", "a = 5 + k"] {
        check_with(&named, [(input, Refused(&["may change the values"]))]);
    }
}

#[test]
fn lists_of_lists() {
    let read = |text| read_lists(text, &Budget::default()).map_err(|error| error.to_string());
    assert_eq!(read("[[1],[0, -2,],[]]").unwrap(), [vec![1], vec![0, -2], vec![]]);
    assert_eq!(read("{{100,200},{3}};").unwrap(), [vec![100, 200], vec![3]]);
    for (text, cause) in [
        ("[1,2]", "expected a list"),
        ("[[1],[2]", "never closed"),
        ("[[1.5]]", "`1.5`"),
        ("[[[1]]]", "`[1` is not a number"),
        ("[[1,,2]]", "found `,2]]`"),
        ("[[1]] 2", "nothing more"),
        ("[[1,000]]", "leading zero"),
        ("[[1)]", "found `)]`"),
    ] {
        assert!(read(text).unwrap_err().contains(cause), "{text}: {:?}", read(text));
    }
}
