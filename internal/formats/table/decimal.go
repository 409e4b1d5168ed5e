package table

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// decimal parses the plain decimal number at text[i:], and returns where it
// ends. It gives what strconv.ParseFloat gives, several times faster and
// without being told the end. It declines (end is 0) what it cannot round
// exactly: over 19 digits, or a power of ten outside -27 to 22.
func decimal(text []byte, i int, point byte) (value float64, end int) {
	var sign uint64
	if i < len(text) {
		// Without a branch, because the signs of a signal cannot be predicted.
		sign = (uint64(text[i]^'-') - 1) >> 63
		i += int(sign)
	}
	start := i
	var mantissa uint64
	for ; i < len(text) && text[i]-'0' < 10; i++ {
		mantissa = 10*mantissa + uint64(text[i]-'0')
	}
	digits, exponent := i-start, 0
	if i < len(text) && text[i] == point {
		i++
		fraction := i
		if mantissa == 0 && digits < 19 {
			for digits = 0; i < len(text) && text[i] == '0'; i++ {
				digits--
			}
		}
		mantissa, i = moreDigits(mantissa, text, i)
		if exponent = fraction - i; i == start+1 {
			return 0, 0
		}
		digits -= exponent
	}
	if i == start || digits > 19 {
		return 0, 0
	}
	if i < len(text) && text[i]|0x20 == 'e' {
		var power int
		if power, i = exponentAt(text, i+1); i == 0 {
			return 0, 0
		}
		exponent += power
	}
	switch {
	case mantissa < 1<<53 && exponent >= 0 && exponent <= 22:
		value = float64(int64(mantissa)) * powersOfTen[exponent]
	case mantissa < 1<<53 && exponent < 0 && exponent >= -22:
		value = float64(int64(mantissa)) / powersOfTen[-exponent]
	case mantissa != 0 && exponent <= 0 && exponent >= -27:
		value = divide(mantissa, -exponent)
	default:
		return 0, 0
	}
	return math.Float64frombits(math.Float64bits(value) | sign<<63), i
}

// moreDigits appends the digits at text[i:] to mantissa, up to eight at a time.
func moreDigits(mantissa uint64, text []byte, i int) (uint64, int) {
	for i+8 <= len(text) {
		x, n := leadingDigits(binary.LittleEndian.Uint64(text[i:]))
		mantissa, i = mantissa*powersOfFive[n]<<n+x, i+n
		if n < 8 {
			return mantissa, i
		}
	}
	for ; i < len(text) && text[i]-'0' < 10; i++ {
		mantissa = 10*mantissa + uint64(text[i]-'0')
	}
	return mantissa, i
}

// leadingDigits returns the value and the number of the digits that begin eight bytes.
func leadingDigits(x uint64) (value uint64, n int) {
	x ^= 0x3030303030303030
	n = bits.TrailingZeros64((x+0x7676767676767676|x)&0x8080808080808080) >> 3
	x = x << (64 - 8*uint(n)) * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	x = x * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return x * (10000<<32 + 1) >> 32, n
}

// exponentAt parses a signed number of one to three digits; end is 0 if there is none.
func exponentAt(text []byte, i int) (power, end int) {
	sign := 1
	if i < len(text) && (text[i] == '-' || text[i] == '+') {
		sign = ',' - int(text[i]) // the comma lies between + and - in ASCII
		i++
	}
	for end = i; end < len(text) && text[end]-'0' < 10; end++ {
		power = 10*power + int(text[end]-'0')
	}
	if end == i || end > i+3 {
		return 0, 0
	}
	return sign * power, end
}

// divide returns mantissa / 10^n, correctly rounded. The quotient by 5^n has 62
// or 63 bits, and its last bit records any remainder, so that the one rounding
// to 53 bits goes the right way.
func divide(mantissa uint64, n int) float64 {
	up, down := bits.LeadingZeros64(mantissa), bits.LeadingZeros64(powersOfFive[n])
	mantissa <<= up
	quotient, remainder := bits.Div64(mantissa>>2, mantissa<<62, powersOfFive[n]<<down)
	return float64(int64(quotient|min(remainder, 1))) * math.Float64frombits(uint64(1023+down-up-62-n)<<52)
}

var powersOfTen = [...]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

var powersOfFive = [...]uint64{
	1, 1e1 >> 1, 1e2 >> 2, 1e3 >> 3, 1e4 >> 4, 1e5 >> 5, 1e6 >> 6, 1e7 >> 7, 1e8 >> 8, 1e9 >> 9,
	1e10 >> 10, 1e11 >> 11, 1e12 >> 12, 1e13 >> 13, 1e14 >> 14, 1e15 >> 15, 1e16 >> 16, 1e17 >> 17, 1e18 >> 18,
	1e19 >> 19, 1e20 >> 20, 1e21 >> 21, 1e22 >> 22, 1e23 >> 23, 1e24 >> 24, 1e25 >> 25, 1e26 >> 26, 1e27 >> 27,
}

func isPlainNumber(cell []byte) bool {
	_, end := decimal(cell, 0, '.')
	return end > 0 && end == len(cell)
}
