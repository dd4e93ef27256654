#include <cublas_v2.h>

// NOLINTBEGIN(readability-identifier-naming): the names are cuBLAS's

struct cublasContext {
    cudaStream_t stream = nullptr;
};

const char* cublasGetStatusString(cublasStatus_t status)
{
    return status == CUBLAS_STATUS_INVALID_VALUE ? "an unsupported value was passed"
                                                 : "the function failed to launch";
}

cublasStatus_t cublasCreate_v2(cublasHandle_t* handle)
{
    *handle = new cublasContext;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle)
{
    delete handle;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream)
{
    handle->stream = stream;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t /*handle*/, void* workspace, std::size_t /*bytes*/)
{
    return workspace != nullptr ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INVALID_VALUE;
}

/// C = α op(A) op(B) + β C, by columns, where op(A) is m × k and op(B) is k × n. With β = 0, C is not read.
cublasStatus_t cublasSgemm_v2(cublasHandle_t handle, cublasOperation_t onA, cublasOperation_t onB, int m,
                              int n, int k, const float* alpha, const float* a, int strideA, const float* b,
                              int strideB, const float* beta, float* c, int strideC)
{
    if (strideA < (onA == CUBLAS_OP_N ? m : k) || strideB < (onB == CUBLAS_OP_N ? k : n) || strideC < m)
        return CUBLAS_STATUS_INVALID_VALUE;
    const auto at = [](const float* matrix, cublasOperation_t operation, long stride, int row, int column) {
        return operation == CUBLAS_OP_N ? matrix[row + column * stride] : matrix[column + row * stride];
    };
    const cudaError_t status = emulator::enqueue(handle->stream, [=, scale = *alpha, kept = *beta] {
        for (int column = 0; column < n; ++column) {
            for (int row = 0; row < m; ++row) {
                float sum = 0;
                for (int i = 0; i < k; ++i)
                    sum += at(a, onA, strideA, row, i) * at(b, onB, strideB, i, column);
                float& entry = c[row + long{column} * strideC];
                entry = scale * sum + (kept != 0 ? kept * entry : 0);
            }
        }
    });
    return status == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
}

// NOLINTEND(readability-identifier-naming)
