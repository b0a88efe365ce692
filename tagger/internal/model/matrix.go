package model

import (
	"encoding/binary"
	"errors"
	"math"

	"gonum.org/v1/gonum/blas/gonum"
)

// Matrix holds weights by rows. It is saved as one signed byte a weight, with a scale for each row.
type Matrix struct {
	width int
	data  []float32
}

func newMatrix(rows, width int) Matrix { return Matrix{width, make([]float32, rows*width)} }

func (m *Matrix) rows() int { return len(m.data) / m.width }

func (m *Matrix) row(i int) []float32 { return m.data[i*m.width : (i+1)*m.width] }

// MarshalBinary writes the width, then each row's scale and weights.
func (m Matrix) MarshalBinary() ([]byte, error) {
	out := binary.LittleEndian.AppendUint32(nil, uint32(m.width))
	for i := range m.rows() {
		scale := float32(math.SmallestNonzeroFloat32)
		for _, weight := range m.row(i) {
			scale = max(scale, weight/math.MaxInt8, -weight/math.MaxInt8)
		}
		out = binary.LittleEndian.AppendUint32(out, math.Float32bits(scale))
		for _, weight := range m.row(i) {
			out = append(out, byte(int8(math.Round(float64(weight/scale)))))
		}
	}
	return out, nil
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (m *Matrix) UnmarshalBinary(in []byte) error {
	if len(in) < 4 {
		return errors.New("a matrix has no header")
	}
	width, in := int(binary.LittleEndian.Uint32(in)), in[4:]
	if width == 0 || len(in)%(4+width) != 0 {
		return errors.New("a matrix is cut short")
	}
	*m = newMatrix(len(in)/(4+width), width)
	for i := range m.rows() {
		saved := in[i*(4+width):]
		scale, row := math.Float32frombits(binary.LittleEndian.Uint32(saved)), m.row(i)
		for j := range row {
			row[j] = float32(int8(saved[4+j])) * scale
		}
	}
	return nil
}

var blas gonum.Implementation

// addScaled adds scale × src to dst.
func addScaled(dst []float32, scale float32, src []float32) {
	blas.Saxpy(len(dst), scale, src, 1, dst, 1)
}

func dot(a, b []float32) float32 { return blas.Sdot(len(a), a, 1, b, 1) }

// rectify zeroes the negative values. It masks by the sign bit, since a branch here would be unpredictable.
func rectify(values []float32) {
	for i, value := range values {
		bits := math.Float32bits(value)
		values[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
	}
}
