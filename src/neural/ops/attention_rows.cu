// Attention for cards before Ampere. It follows kernels.cu, and is launched with more threads than it needs.
//
// One thread has one head of one row in its registers, and its warp reads the same other row together.

#define EACH(d) _Pragma("unroll") for (int d = 0; d < HEAD; d++)

struct __align__(16) Head { float at[HEAD]; };

__device__ __forceinline__ float dot(const Head& a, const Head& b) {
    float sums[4] = {};
    EACH(d) sums[d % 4] += a.at[d] * b.at[d];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

#define ATTENTION \
    THREAD(thread); \
    if (thread >= n_rows * n_heads) return; \
    const u32 row = thread % n_rows, head = thread / n_rows; \
    const uint2 group = bounds[row]; \
    const float scale = rsqrtf(HEAD)
#define PART(rows, row, part) rows[((size_t)(row) * 3 + part) * n_heads + head]
#define QUERY(row) PART(input, row, 0)
#define KEY(row) PART(input, row, 1)
#define VALUE(row) PART(input, row, 2)
#define OF(row) [(size_t)(row) * n_heads + head]
#define OTHERS(other) for (u32 other = group.x; other < group.y; other++)
typedef const Head* __restrict__ Heads;

KERNEL attend(Head* out, Heads input, Bounds bounds, u32 n, u32 n_heads, u32 n_rows) {
    ATTENTION;
    Head query = QUERY(row), mixed = {};
    float top = -3e38f, sum = 0;
    OTHERS(other) {
        float score = dot(query, KEY(other)) * scale, new_top = fmaxf(top, score);
        float kept = __expf(top - new_top), weight = __expf(score - new_top);
        top = new_top, sum = sum * kept + weight;
        EACH(d) mixed.at[d] = mixed.at[d] * kept + weight * VALUE(other).at[d];
    }
    EACH(d) mixed.at[d] /= sum;
    out OF(row) = mixed;
}

// For each query, the logarithm of its softmax's denominator and the mean gradient of its weights.
KERNEL attend_totals(float2* out, Heads input, Heads result, Heads gradient, Bounds bounds, u32 n, u32 n_heads,
                     u32 n_rows) {
    ATTENTION;
    Head query = QUERY(row);
    float top = -3e38f, sum = 0;
    OTHERS(other) {
        float score = dot(query, KEY(other)) * scale, new_top = fmaxf(top, score);
        sum = sum * __expf(top - new_top) + __expf(score - new_top), top = new_top;
    }
    out OF(row) = make_float2(top + logf(sum), dot(result OF(row), gradient OF(row)));
}

KERNEL attend_gradient(Head* out, Heads input, Heads gradient, const float2* __restrict__ totals, Bounds bounds, u32 n,
                       u32 n_heads, u32 n_rows) {
    ATTENTION;
    #define WEIGHT(query, key, row) __expf(dot(query, key) * scale - totals OF(row).x)
    {
        Head query = QUERY(row), slope = gradient OF(row), sum = {};
        OTHERS(other) {
            float factor = WEIGHT(query, KEY(other), row) * (dot(slope, VALUE(other)) - totals OF(row).y) * scale;
            EACH(d) sum.at[d] += factor * KEY(other).at[d];
        }
        PART(out, row, 0) = sum;
    }
    Head key = KEY(row);
    {
        Head value = VALUE(row), sum = {};
        OTHERS(other) {
            float factor = WEIGHT(QUERY(other), key, other) * (dot(gradient OF(other), value) - totals OF(other).y) * scale;
            EACH(d) sum.at[d] += factor * QUERY(other).at[d];
        }
        PART(out, row, 1) = sum;
    }
    Head sum = {};
    OTHERS(other) {
        float weight = WEIGHT(QUERY(other), key, other);
        EACH(d) sum.at[d] += weight * gradient OF(other).at[d];
    }
    PART(out, row, 2) = sum;
}
