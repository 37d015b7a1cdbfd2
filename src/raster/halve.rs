//! Shrinking by two.

use image::Pixel;

use super::Bitmap;

/// The mean of each 2×2 block. An odd last row or column stands alone.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn halve<P: Pixel<Subpixel = u8>>(source: &Bitmap<P>) -> Bitmap<P> {
    let channels = usize::from(P::CHANNEL_COUNT);
    let mut half = Bitmap::<P>::new(source.width().div_ceil(2), source.height().div_ceil(2));
    let (stride, half_stride) = (source.width() as usize * channels, half.width() as usize * channels);
    let mut sums = vec![0u16; 2 * half_stride];
    for (pair, out) in source.chunks(2 * stride.max(1)).zip(half.chunks_exact_mut(half_stride.max(1))) {
        for ((sum, &upper), &lower) in sums.iter_mut().zip(pair).zip(&pair[pair.len() - stride..]) {
            *sum = u16::from(upper) + u16::from(lower);
        }
        if stride < sums.len() {
            sums.copy_within(stride - channels..stride, stride);
        }
        for (pixel, sums) in out.chunks_exact_mut(channels).zip(sums.chunks_exact(2 * channels)) {
            for channel in 0..channels {
                pixel[channel] = ((sums[channel] + sums[channel + channels] + 2) / 4) as u8;
            }
        }
    }
    half
}
