// Coins and Stone Game II as a contestant would write them, chosen by GAME and TOP_DOWN.
#include <algorithm>
#include <climits>
#include <iostream>
#include <vector>

using Int = long long;

std::vector<Int> row, rest;
std::vector<std::vector<Int>> table;
int n;

Int coins(int i, int j) {
    if (i == j) return 0;
    Int& margin = table[i][j];
    if (margin == LLONG_MIN) margin = std::max(row[i] - coins(i + 1, j), row[j - 1] - coins(i, j - 1));
    return margin;
}

Int stones(int i, int m) {
    if (i == n) return 0;
    Int& margin = table[i][m];
    if (margin != LLONG_MIN) return margin;
    for (int k = 1; k <= 2 * m && i + k <= n; k++)
        margin = std::max(margin, rest[i] - rest[i + k] - stones(i + k, std::max(m, k)));
    return margin;
}

int main() {
    for (Int value; std::cin >> value;) row.push_back(value);
    n = row.size();
    rest.assign(n + 1, 0);
    for (int i = n - 1; i >= 0; i--) rest[i] = rest[i + 1] + row[i];
    table.assign(n + 1, std::vector<Int>(n + 1, TOP_DOWN ? LLONG_MIN : 0));
    if (TOP_DOWN) {
        std::cout << (GAME == 0 ? coins(0, n) : stones(0, 1)) << '\n';
        return 0;
    }
    for (int i = n - 1; i >= 0; i--) {
        for (int j = GAME == 0 ? i + 1 : 1; j <= n; j++) {
            Int best = LLONG_MIN;
            if (GAME == 0) best = std::max(row[i] - table[i + 1][j], row[j - 1] - table[i][j - 1]);
            for (int k = 1; GAME == 1 && k <= 2 * j && i + k <= n; k++)
                best = std::max(best, rest[i] - rest[i + k] - table[i + k][std::max(j, k)]);
            table[i][j] = best;
        }
    }
    std::cout << (GAME == 0 ? table[0][n] : table[0][1]) << '\n';
}
