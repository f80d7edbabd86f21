//! How the network's opinion and the SVM's become one score.

use std::sync::Arc;

use super::network::DefinitionNetwork;
use crate::Result;
use crate::store::{Decoder, Encoder, Stored};

/// A network, and its part in a model's scores.
#[derive(Clone)]
pub struct Blend {
    pub network: Arc<DefinitionNetwork>,
    /// The weights of the network's log-odds and of the SVM's, and what is added to their sum.
    pub weights: [f32; 2],
    pub bias: f32,
    /// The SVM's log-odds are cut off here, which bounds a sentence's score before it is parsed.
    pub max_opinion: f32,
}

impl Blend {
    pub fn odds(&self, network: f32, svm: f32) -> f32 {
        self.weights[0] * network + self.weights[1] * svm.min(self.max_opinion) + self.bias
    }
}

impl Stored for Blend {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.network.encode(out)?;
        out.value([self.weights[0], self.weights[1], self.bias, self.max_opinion])
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let network = Arc::new(DefinitionNetwork::decode(input)?);
        let numbers @ [of_network, of_svm, bias, max_opinion] = input.value::<[f32; 4]>()?;
        input.require(numbers.iter().all(|number| number.is_finite()) && of_svm > 0.0)?;
        Ok(Self { network, weights: [of_network, of_svm], bias, max_opinion })
    }
}
