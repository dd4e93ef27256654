#pragma once

// For tests only: the few calls of cuBLAS that gpu/ makes.

// NOLINTBEGIN(readability-identifier-naming): the names are cuBLAS's

#include <cuda_runtime.h>

enum cublasStatus_t { CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_INVALID_VALUE, CUBLAS_STATUS_EXECUTION_FAILED };
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T };
using cublasHandle_t = struct cublasContext*;

extern "C" {
const char* cublasGetStatusString(cublasStatus_t status);
cublasStatus_t cublasCreate_v2(cublasHandle_t* handle);
cublasStatus_t cublasDestroy_v2(cublasHandle_t handle);
cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void* workspace, std::size_t bytes);
cublasStatus_t cublasSgemm_v2(cublasHandle_t handle, cublasOperation_t onA, cublasOperation_t onB, int m,
                              int n, int k, const float* alpha, const float* a, int strideA, const float* b,
                              int strideB, const float* beta, float* c, int strideC);
}

// NOLINTEND(readability-identifier-naming)
