//go:build speech

package onnx

import (
	"fmt"

	ort "github.com/yalue/onnxruntime_go"
)

// An Element is a type that a [Tensor] can hold.
type Element interface{ float32 | int32 | int64 }

// A Tensor gives a shape to a slice, which it shares with the runtime.
type Tensor struct {
	shape ort.Shape
	data  any
}

// NewTensor returns a tensor over the beginning of data.
func NewTensor[T Element](data []T, shape ...int) Tensor {
	dimensions := make(ort.Shape, len(shape))
	for i, size := range shape {
		dimensions[i] = int64(size)
	}
	return Tensor{dimensions, data}
}

// Data returns t's elements, or nil if they are of another type.
func Data[T Element](t Tensor) []T {
	data, _ := t.data.([]T)
	return data
}

// toRuntime wraps each tensor that has data as a value of the runtime's, without copying it.
func toRuntime(values []ort.Value, tensors []Tensor) (err error) {
	for i, t := range tensors {
		switch data := t.data.(type) {
		case []float32:
			values[i], err = view(t.shape, data)
		case []int32:
			values[i], err = view(t.shape, data)
		case []int64:
			values[i], err = view(t.shape, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func view[T Element](shape ort.Shape, data []T) (ort.Value, error) {
	tensor, err := ort.NewTensor(shape, data)
	if err != nil {
		return nil, err
	}
	return tensor, nil
}

// fromRuntime wraps an output that the binding has copied into Go's memory.
func fromRuntime(value ort.Value) (Tensor, error) {
	switch tensor := value.(type) {
	case *ort.Tensor[float32]:
		return Tensor{tensor.GetShape(), tensor.GetData()}, nil
	case *ort.Tensor[int32]:
		return Tensor{tensor.GetShape(), tensor.GetData()}, nil
	case *ort.Tensor[int64]:
		return Tensor{tensor.GetShape(), tensor.GetData()}, nil
	}
	return Tensor{}, fmt.Errorf("the model gave an output of type %T", value)
}
