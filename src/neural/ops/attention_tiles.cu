// Attention on tensor cores, for Ampere and later cards. It follows kernels.cu.
//
// One warp has one head of 16 rows, and meets the other rows of their groups 8 at a time. A block of 16 by
// 8 numbers is spread over the warp as the tensor cores want it: number `i` of a thread is at BLOCK_ROW and BLOCK_COLUMN.

#define LANE (threadIdx.x % 32)
#define BLOCK_ROW(i) (LANE / 4 + (i) / 2 * 8)
#define BLOCK_COLUMN(i) (LANE % 4 * 2 + (i) % 2)
#define NUMBERS(i) _Pragma("unroll") for (int i = 0; i < 4; i++)
#define BLOCKS(b) _Pragma("unroll") for (int b = 0; b < (HEAD + 7) / 8; b++)
#define IN_HEAD(b, column) (HEAD % 8 == 0 || 8 * (b) + (column) < HEAD)

struct Block { float at[4]; };
struct Tile { Block at[(HEAD + 7) / 8]; };

// Adds `left` times an 8 by 8 matrix, of which a thread has column LANE / 4 in the rows BLOCK_COLUMN(0) and (1).
__device__ __forceinline__ void add_product(Block& sum, const Block& left, float first, float second) {
    auto tf32 = [](float x) { u32 y; asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(y) : "f"(x)); return y; };
    asm volatile(
        "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+f"(sum.at[0]), "+f"(sum.at[1]), "+f"(sum.at[2]), "+f"(sum.at[3])
        : "r"(tf32(left.at[0])), "r"(tf32(left.at[2])), "r"(tf32(left.at[1])), "r"(tf32(left.at[3])),
          "r"(tf32(first)), "r"(tf32(second)));
}

// One head's columns of a matrix. Rows past the end read as the last.
struct Rows {
    const float* start;
    size_t step;
    u32 n_rows;

    __device__ float get(u32 row, int block, u32 column) const {
        return IN_HEAD(block, column) ? __ldg(start + min(row, n_rows - 1) * step + 8 * block + column) : 0;
    }
    __device__ Tile tile(u32 first) const {
        Tile tile;
        BLOCKS(b) NUMBERS(i) tile.at[b].at[i] = get(first + BLOCK_ROW(i), b, BLOCK_COLUMN(i));
        return tile;
    }
    // The dot products of a tile's rows with the 8 rows from `first`.
    __device__ Block dots(const Tile& tile, u32 first) const {
        Block dots = {};
        const u32 row = first + LANE / 4;
        BLOCKS(b) add_product(dots, tile.at[b], get(row, b, BLOCK_COLUMN(0)), get(row, b, BLOCK_COLUMN(1)));
        return dots;
    }
    __device__ void add_weighted(Tile& sum, const Block& weights, u32 first) const {
        const u32 row = first + BLOCK_COLUMN(0);
        BLOCKS(b) add_product(sum.at[b], weights, get(row, b, LANE / 4), get(row + 1, b, LANE / 4));
    }
};

#define ROWS(matrix, part, n_parts) \
    Rows { matrix + (part * n_heads + head) * HEAD, (size_t)n_parts * n_heads * HEAD, n_rows }
#define OWN(i) min(first + BLOCK_ROW(i), n_rows - 1)
#define ATTENTION \
    THREAD(thread); \
    const u32 n_tiles = (n_rows + 15) / 16, first = thread / 32 % n_tiles * 16, head = thread / 32 / n_tiles; \
    const uint2 groups[2] = {bounds[OWN(0)], bounds[OWN(2)]}; \
    const u32 start = bounds[first].x, end = bounds[min(first + 15, n_rows - 1)].y; \
    const Rows queries = ROWS(input, 0, 3), keys = ROWS(input, 1, 3), values = ROWS(input, 2, 3); \
    const float scale = rsqrtf(HEAD)
#define OTHERS(other) for (u32 other = start; other < end; other += 8)
#define IS_SEEN(other, i) (groups[i / 2].x <= other + BLOCK_COLUMN(i) && other + BLOCK_COLUMN(i) < groups[i / 2].y)
#define WEIGHT(scores, other, i, total) (IS_SEEN(other, i) ? __expf(scores.at[i] * scale - (total)) : 0)
#define OF(row) [(size_t)(row) * n_heads + head]
#define STORE(tile, part, n_parts) \
    BLOCKS(b) NUMBERS(i) if (first + BLOCK_ROW(i) < n_rows && IN_HEAD(b, BLOCK_COLUMN(i))) \
        out[(((size_t)OWN(i) * n_parts + part) * n_heads + head) * HEAD + 8 * b + BLOCK_COLUMN(i)] = tile.at[b].at[i]

__device__ float row_sum(float value) {
    value += __shfl_xor_sync(~0u, value, 1);
    return value + __shfl_xor_sync(~0u, value, 2);
}

// For each of a thread's two queries, the logarithm of its softmax's denominator.
#define TOTALS \
    const Tile query = queries.tile(first); \
    float totals[2] = {}, tops[2] = {-3e38f, -3e38f}; \
    OTHERS(other) { \
        const Block scores = keys.dots(query, other); \
        NUMBERS(i) if (IS_SEEN(other, i)) { \
            const float score = scores.at[i] * scale, top = fmaxf(tops[i / 2], score); \
            totals[i / 2] = totals[i / 2] * __expf(tops[i / 2] - top) + __expf(score - top), tops[i / 2] = top; \
        } \
    } \
    for (int half = 0; half < 2; half++) { \
        float top = fmaxf(tops[half], __shfl_xor_sync(~0u, tops[half], 1)); \
        top = fmaxf(top, __shfl_xor_sync(~0u, top, 2)); \
        totals[half] = top + logf(row_sum(totals[half] * __expf(tops[half] - top))); \
    }

KERNEL attend(float* out, Input input, Bounds bounds, u32 n, u32 n_heads, u32 n_rows) {
    ATTENTION;
    TOTALS;
    Tile mixed = {};
    OTHERS(other) {
        Block weights = keys.dots(query, other);
        NUMBERS(i) weights.at[i] = WEIGHT(weights, other, i, totals[i / 2]);
        values.add_weighted(mixed, weights, other);
    }
    STORE(mixed, 0, 1);
}

// For each query, that logarithm and the mean gradient of its weights.
KERNEL attend_totals(float2* out, Input input, Input result, Input gradient, Bounds bounds, u32 n, u32 n_heads,
                     u32 n_rows) {
    ATTENTION;
    TOTALS;
    const Tile mixed = ROWS(result, 0, 1).tile(first), slope = ROWS(gradient, 0, 1).tile(first);
    float means[2] = {};
    BLOCKS(b) NUMBERS(i) means[i / 2] += mixed.at[b].at[i] * slope.at[b].at[i];
    for (int half = 0; half < 2; half++) {
        const float2 both = make_float2(totals[half], row_sum(means[half]));
        if (LANE % 4 == 0 && first + BLOCK_ROW(2 * half) < n_rows) out OF(OWN(2 * half)) = both;
    }
}

KERNEL attend_gradient(float* out, Input input, Input gradient, const float2* __restrict__ totals, Bounds bounds, u32 n,
                       u32 n_heads, u32 n_rows) {
    ATTENTION;
    const Rows slopes = ROWS(gradient, 0, 1);
    {
        const Tile query = queries.tile(first), slope = slopes.tile(first);
        const float2 own[2] = {totals OF(OWN(0)), totals OF(OWN(2))};
        Tile of_query = {};
        OTHERS(other) {
            Block scores = keys.dots(query, other), factors = values.dots(slope, other);
            NUMBERS(i) factors.at[i] = WEIGHT(scores, other, i, own[i / 2].x) * (factors.at[i] - own[i / 2].y) * scale;
            keys.add_weighted(of_query, factors, other);
        }
        STORE(of_query, 0, 3);
    }
    const Tile key = keys.tile(first), value = values.tile(first);
    Tile of_key = {}, of_value = {};
    OTHERS(other) {
        Block weights = queries.dots(key, other), factors = slopes.dots(value, other);
        NUMBERS(i) {
            const float2 theirs = totals OF(min(other + BLOCK_COLUMN(i), n_rows - 1));
            weights.at[i] = WEIGHT(weights, other, i, theirs.x);
            factors.at[i] = weights.at[i] * (factors.at[i] - theirs.y) * scale;
        }
        queries.add_weighted(of_key, factors, other);
        slopes.add_weighted(of_value, weights, other);
    }
    STORE(of_key, 1, 3);
    STORE(of_value, 2, 3);
}
